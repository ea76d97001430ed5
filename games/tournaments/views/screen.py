"""The projector."""

from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tournaments.changing import board_topic
from games.tournaments.models import Tournament
from games.tournaments.organising import is_organiser
from games.tournaments.projector import SECONDS_A_PAGE, Projector
from games.tournaments.views.page import EVERYONE, live, state_of
from games.web import links
from games.web.fragments import live_view
from games.web.identity import visitor


@require_safe
def show(request: HttpRequest, tournament_id: str) -> HttpResponse:
    state = state_of(tournament_id)
    context = _context(request, Projector(state)) | {
        "reload": SECONDS_A_PAGE,
        "is_organiser": is_organiser(state.tournament, visitor(request).player),
    }
    return render(request, "tournaments/screen/page.html", context)


@live_view
@require_safe
def refresh(request: HttpRequest, tournament_id: str) -> HttpResponse:
    projector = Projector(state_of(tournament_id))
    return live(
        request,
        projector.version,
        lambda: render(None, "tournaments/screen/_screen.html", _context(request, projector)),
        EVERYONE,
    )


@require_safe
@never_cache  # At a party, the site's address changes with the Wi-Fi.
def qr_code(request: HttpRequest, tournament_id: str) -> HttpResponse:
    link = links.absolute(request, Tournament.objects.find(tournament_id).url)
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


def _context(request: HttpRequest, projector: Projector) -> dict[str, object]:
    tournament = projector.snapshot.tournament
    return {
        "tournament": tournament,
        "projector": projector,
        "board": projector.board,
        "board_topic": board_topic(tournament),
        "link": links.absolute(request, tournament.url),
        "origin": links.origin(request),
    }
