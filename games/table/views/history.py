"""Your games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import names
from games.drawing.parts import Blank, part
from games.models import Result
from games.play import history
from games.refusals import BadField
from games.web.http import page_number, whole_number
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in

# The filter that lists only games that are not over, however many there are.
CURRENT = "current"
# Room for all the names that the list shows for one game.
MAX_OPPONENT_LENGTH = 200


@runs_in(STUDY, only_with_query=True)  # A search, or a late page, may read every game.
@require_safe
@never_cache  # So that Back shows whose turn it is, even with no script.
def your_games(request: HttpRequest) -> HttpResponse:
    player, filters, number = visitor(request).player, _read_filters(request), page_number(request)
    current = finished = None
    if filters.result == CURRENT or (number == 1 and not filters.result):
        current = history.current(player, filters, number)
    if player and filters.result != CURRENT:
        finished = history.finished(player, filters, number)
    context = {
        "current": current,
        "finished": finished,
        "page": finished or current,
        "filters": filters,
        "filter_form": part(
            "table/history/_filters.html",
            filtering=bool(filters),
            result=filters.result,
            players=str(filters.players),
            opponent=Blank(filters.opponent),
            max_length=MAX_OPPONENT_LENGTH,
        ),
        "empty": not any(page and page.cards for page in (current, finished)),
    }
    return render(request, "table/history/page.html", context)


@require_safe
def next_game(request: HttpRequest) -> HttpResponse:
    """The game that has waited longest for this player."""
    player = visitor(request).player
    game = player.awaiting.order_by("waiting_since").first() if player else None
    return redirect(game or "history")


def _read_filters(request: HttpRequest) -> history.Filters:
    result, players = request.GET.get("result", ""), request.GET.get("players", "")
    opponent = names.clean_line(request.GET.get("opponent", ""), MAX_OPPONENT_LENGTH)
    if result not in ("", CURRENT, *Result.values) or players not in ("", "2", "3", "4"):
        raise BadField(_("There is no such filter."))
    return history.Filters(result, whole_number(players), opponent)
