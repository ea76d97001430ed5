"""The page that leads to every puzzle, with the archive of daily ones."""

from contextlib import suppress
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.puzzles import daily, local_time, mistakes, rating
from games.puzzles.archive import Month
from games.puzzles.forms import MonthForm, OffsetForm
from games.puzzles.questions import NoSuchPuzzle
from games.refusals import BadField
from games.rules import Face
from games.study.stored import StillSolving
from games.web.identity import visitor


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player, now = visitor(request).player, local_time.now_for(request)
    today, offsets = now.date(), local_time.offsets_on(timezone.now().date())
    deck = None
    with suppress(StillSolving):
        deck = mistakes.Deck(player)
    context = {
        "faces": list(Face),
        "rating": rating.rating_of(player),
        "deck": deck,
        "month": Month(_first_of_month(MonthForm(request.GET), today), today, player),
        "offset": daily.offset_of(now),
        "clocks": [(n, f"{local_time.now_at(n):%H:%M, %Y-%m-%d}") for n in offsets],
    }
    return render(request, "puzzles/overview.html", context)


@require_POST
def choose_time_zone(request: HttpRequest) -> HttpResponse:
    form = OffsetForm(request.POST)
    if not form.is_valid():
        raise BadField(_("Choose one of the times in the list."))
    response, offset = redirect("puzzle-archive"), form.cleaned_data["offset"]
    # Not HttpOnly: the script that keeps it up to date must be able to replace it.
    response.set_cookie(local_time.COOKIE, str(offset), 365 * daily.DAY, samesite="Lax")
    return response


def _first_of_month(form: MonthForm, today: date) -> date:
    if form.is_valid():
        first: date | None = form.cleaned_data["month"]
        if first is None or daily.is_open(first):
            return first or today.replace(day=1)
    raise NoSuchPuzzle(_("There are no puzzles for that month."))
