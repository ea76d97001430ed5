"""A tournament in full: its rounds, its crosstable, its rulings, and its files."""

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.tournaments import crosstable, downloads, organising
from games.tournaments.board import ROWS_A_PAGE, Board, rulings_of
from games.tournaments.models import Tournament
from games.tournaments.views.page import state_of
from games.web.http import page_number, page_of
from games.web.identity import visitor
from games.web.lanes import DOWNLOADS, STUDY, runs_in


@runs_in(STUDY)
@require_safe
def one_round(request: HttpRequest, tournament_id: str, round: int) -> HttpResponse:
    state = state_of(tournament_id)
    tournament = state.tournament
    if not 1 <= round <= tournament.round:
        raise Http404
    ruled = tournament.rulings.filter(pairing__round=round).order_by("-pk")[:ROWS_A_PAGE]
    context = {
        "tournament": tournament,
        "rulings": rulings_of(state, ruled),
        "round": round,
        "rounds": range(1, tournament.round + 1),
        "pairings": state.of_round(round),
        "can_rule": organising.is_organiser(tournament, visitor(request).player),
    }
    return render(request, "tournaments/round.html", context)


@runs_in(STUDY)
@require_safe
def crosstable_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    board = Board(state_of(tournament_id), page_number(request))
    context = {
        "tournament": board.tournament,
        "page": board,
        "columns": crosstable.columns(board),
        "rows": crosstable.rows(board),
    }
    return render(request, "tournaments/crosstable.html", context)


@require_safe
def rulings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    state = state_of(tournament_id)
    newest_first = state.tournament.rulings.order_by("-pk")
    page = page_of(request, newest_first, ROWS_A_PAGE)
    shown = rulings_of(state, newest_first.filter(pk__in=[each.pk for each in page]))
    context = {"tournament": state.tournament, "page": page, "rulings": shown}
    return render(request, "tournaments/rulings.html", context)


@runs_in(STUDY)
@require_safe
def standings_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    text = downloads.standings_csv(state_of(tournament_id))
    return HttpResponse(text, "text/csv; charset=utf-8", headers=_named(tournament_id, "csv"))


@runs_in(DOWNLOADS)
@require_safe
def records_file(request: HttpRequest, tournament_id: str) -> StreamingHttpResponse:
    texts = downloads.records(Tournament.objects.find(tournament_id))
    headers = _named(tournament_id, "txt")
    return StreamingHttpResponse(texts, "text/plain; charset=utf-8", headers=headers)


def _named(tournament_id: str, extension: str) -> dict[str, str]:
    filename = f"tournament-{tournament_id}.{extension}"
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}
