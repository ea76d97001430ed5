"""Your games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.play import history
from games.play.history import PAGE_SIZE
from games.table.cards import cards_for, let_in_cards, lists_version
from games.table.forms import CURRENT, HistoryForm
from games.web.forms import cleaned_or_refused
from games.web.fragments import live_view, mark_live
from games.web.http import page_number
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in


@runs_in(STUDY, only_with_query=True)  # A search, or a late page, may read every game.
@require_safe
@never_cache  # So that Back shows whose turn it is, even with no script.
def your_games(request: HttpRequest) -> HttpResponse:
    form = HistoryForm(request.GET, auto_id=True)
    filters = history.Filters(**cleaned_or_refused(form))
    player, number = visitor(request).player, page_number(request)
    # One game too many shows that there is a next page. A Paginator would count them all.
    start, limit = (number - 1) * PAGE_SIZE, PAGE_SIZE + 1
    only_current = filters.result == CURRENT
    version = lists_version(visitor(request))
    current, finished = [], []
    if only_current or (number == 1 and not filters.result):
        current = history.current(player, filters, start, limit)
    if not only_current:
        finished = history.finished(player, filters, start, limit)
    paged = current if only_current else finished
    lists_all_in_play = number == 1 and filters in (history.NO_FILTERS, history.Filters(CURRENT))
    let_in = let_in_cards(visitor(request).passes) if lists_all_in_play else []
    context = {
        "version": version,
        "form": form,
        "filters": filters,
        "current": let_in + cards_for(player, current[:PAGE_SIZE]),
        "more_current": len(current) > PAGE_SIZE and not only_current,
        "finished": cards_for(player, finished[:PAGE_SIZE]),
        "page": {"number": number, "has_next": len(paged) > PAGE_SIZE},
    }
    return render(request, "table/history/page.html", context)


@live_view
@require_safe
def changes(request: HttpRequest) -> HttpResponse:
    """A live fragment with only a version. When that changes, a page fetches its lists again."""
    version = lists_version(visitor(request))
    is_current = request.GET.get("version") == version
    return mark_live(HttpResponse(status=204 if is_current else 200), version)


@require_safe
def next_game(request: HttpRequest) -> HttpResponse:
    """The game that has waited longest for this browser."""
    browser = visitor(request)
    own = browser.player.awaiting.order_by("waiting_since")[:1] if browser.player else ()
    waiting = [*own, *browser.passes.games_waiting]
    return redirect(min(waiting, key=lambda game: game.waiting_since, default=None) or "history")
