"""The one link, and its two live parts: the board that all share, and each reader's own."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.refusals import Refusal
from games.table.forms import JoinForm
from games.tournaments import snapshot
from games.tournaments.board import ROWS_A_PAGE, Board
from games.tournaments.changing import board_topic
from games.tournaments.models import Tournament
from games.tournaments.own_part import OwnPart
from games.tournaments.snapshot import Snapshot
from games.web.fragments import live_view, mark_live
from games.web.http import page_number
from games.web.identity import visitor

EVERYONE = "everyone"


def state_of(tournament_id: str) -> Snapshot:
    return snapshot.current(Tournament.objects.find(tournament_id))


@require_safe
def show(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return whole_page(request, tournament_id)


def whole_page(
    request: HttpRequest,
    tournament_id: str,
    refusal: Refusal | None = None,
    form: JoinForm | None = None,
) -> HttpResponse:
    own = _own_part(request, tournament_id)
    number = _page_with(own) if request.GET.get("page") == "me" else page_number(request)
    context = _board_context(own.snapshot, number) | {"own": own, "refusal": refusal, "form": form}
    return render(request, "tournaments/page.html", context)


@live_view
@require_safe
def board(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    state = state_of(tournament_id)
    if number < 1:
        raise Http404
    return live(
        request,
        state.version,
        lambda: render(None, "tournaments/_board_update.html", _board_context(state, number)),
        EVERYONE,
    )


@live_view
@require_safe
def own_part(request: HttpRequest, tournament_id: str) -> HttpResponse:
    own = _own_part(request, tournament_id)
    context = {"own": own, "tournament": own.tournament}
    return live(request, own.version, lambda: render(request, "tournaments/_you.html", context))


def live(
    request: HttpRequest, version: object, draw: Callable[[], HttpResponse], audience: str = ""
) -> HttpResponse:
    """A fragment, or 204 while `?version=` is current."""
    is_current = request.GET.get("version") == str(version)
    return mark_live(HttpResponse(status=204) if is_current else draw(), version, audience)


def _own_part(request: HttpRequest, tournament_id: str) -> OwnPart:
    player = visitor(request).player
    has_account = not player.is_guest if player else request.user.is_authenticated
    return OwnPart(state_of(tournament_id), player, has_account)


def _board_context(state: Snapshot, number: int) -> dict[str, object]:
    tournament = state.tournament
    return {
        "tournament": tournament,
        "board": Board(state, number),
        "board_topic": board_topic(tournament),
    }


def _page_with(own: OwnPart) -> int:
    return 1 + own.snapshot.standings.index(own.standing) // ROWS_A_PAGE if own.standing else 1
