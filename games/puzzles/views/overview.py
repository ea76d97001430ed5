"""The page that leads to every puzzle, with the archive of daily ones."""

from contextlib import suppress
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.puzzles import daily, local_time, mistakes, rating
from games.puzzles.archive import Month
from games.puzzles.questions import NoSuchPuzzle
from games.refusals import BadField
from games.rules import Face
from games.study.stored import StillSolving
from games.web.identity import visitor


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player, today = visitor(request).player, local_time.now_for(request).date()
    deck = None
    with suppress(StillSolving):
        deck = mistakes.deck_of(player)
    context = {
        "faces": list(Face),
        "rating": rating.rating_of(player),
        "deck": deck,
        "month": Month(_first_of_month(request.GET.get("month"), today), today, player),
        "offset": local_time.offset_of(request),
        "clocks": [(n, f"{local_time.now_at(n):%H:%M, %Y-%m-%d}") for n in local_time.OFFSETS],
    }
    return render(request, "puzzles/overview.html", context)


@require_POST
def choose_time_zone(request: HttpRequest) -> HttpResponse:
    offset = local_time.read_offset(request.POST.get("offset"))
    if offset is None:
        raise BadField(_("Choose one of the times in the list."))
    response = redirect("puzzle-archive")
    # Not HttpOnly: the script that keeps it up to date must be able to replace it.
    response.set_cookie(local_time.COOKIE, str(offset), 365 * daily.DAY, samesite="Lax")
    return response


def _first_of_month(text: str | None, today: date) -> date:
    with suppress(ValueError):
        first = date.fromisoformat(f"{text}-01") if text else today.replace(day=1)
        if not text or daily.is_open(first):
            return first
    raise NoSuchPuzzle(_("There are no puzzles for that month."))
