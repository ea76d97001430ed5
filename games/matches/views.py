"""A match's page, its record, and leaving it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers

from games import play
from games.matches.finding import find
from games.matches.page import MatchPage
from games.play import archive, progress
from games.refusals import Refusal
from games.table import resigning
from games.table.forms import SeatForm
from games.table.views.game import table_response
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in


@runs_in(STUDY)
@require_safe
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    shown = _shown(request, match_id)
    if not (shown.game.started_at or shown.match.finished):
        return redirect(shown.game)  # So that this link is an invitation too.
    return render(request, "matches/match.html", {"shown": shown, "match": shown.match})


@runs_in(STUDY)
@require_safe
@vary_on_headers("HX-Request")
def skill_fragment(request: HtmxRequest, match_id: str) -> HttpResponse:
    """The match page's accuracy and luck, as a fragment."""
    if not request.htmx:
        return redirect("match", match_id)
    shown = _shown(request, match_id)
    context = {"cards": shown.scorecards, "verdict": shown.verdict}
    return render(request, "study/_scorecards.html", context)


@runs_in(STUDY)
@require_safe
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    games = archive.with_moves(find(match_id).match.games.all())
    texts = (f"{archive.record_of(game, moves)}\n" for game, moves in games)
    saved_as = content_disposition_header(True, f"treehouse-match-{match_id}.txt") or ""
    return HttpResponse(
        texts, "text/plain; charset=utf-8", headers={"Content-Disposition": saved_as}
    )


@require_http_methods(["GET", "HEAD", "POST"])
def resign(request: HttpRequest, match_id: str) -> HttpResponse:
    """A GET asks whether the player is sure."""
    game = find(match_id).contest.present_game
    player = visitor(request).player_at(game.public_id)
    if request.method == "POST":
        try:
            seat = cleaned_or_refused(SeatForm(request.POST))["seat"]
            return redirect(play.leave_contest(game.public_id, player, seat))
        except Refusal as refusal:
            return table_response(request, find(match_id).contest.present_game, player, refusal)
    seats = [game.seat(number) for number in progress.seats_in_contest(game, player)]
    if not seats:
        return redirect(game)
    warnings = resigning.warnings(game, seats, whole_match=True)
    context = {"game": game, "seats": seats, "warnings": warnings}
    return render(request, "matches/resign.html", context)


def _shown(request: HttpRequest, match_id: str) -> MatchPage:
    match, contest = find(match_id)
    return MatchPage(match, contest, visitor(request).player_at(contest.game.public_id))
