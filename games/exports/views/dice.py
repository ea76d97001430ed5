"""Checking one game's dice, and the counts of each face."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.exports import faces, provenance
from games.models import Game
from games.play.contests import Contest
from games.web.http import page_of
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in

TURNS_A_PAGE = 100


@runs_in(STUDY)
@require_safe
def check(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    context: dict[str, object] = {"game": game}
    if game.revealed_secret and (first_move := game.moves.first()):
        # Leaving out of turn uses no roll.
        turns = game.moves.filter(seat=F("to_move"))
        page = page_of(request, turns, TURNS_A_PAGE)
        comparison = provenance.compare(game)
        context |= {
            "first": game.seat(first_move.to_move),
            "unused_nonces": Contest(game).first_game.unused_nonces,
            "page": page,
            "page_size": TURNS_A_PAGE,
            "turns": [(move, game.seat(move.seat)) for move in page],
            "all_rolls": " ".join(map(_initials, turns.values_list("rolls", flat=True))),
            "comparison": comparison,
            "original_url": comparison.url_for(visitor(request).player) if comparison else "",
        }
    return render(request, "exports/check.html", context)


@runs_in(STUDY)
@require_safe
def counts(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    context = {"yours": faces.of_player(player) if player else None, "all": faces.of_site()}
    return render(request, "exports/faces.html", context)


def _initials(rolls: str) -> str:
    """A letter for each roll, so that every page can carry the whole game for the browser."""
    return "".join(face[0] for face in rolls.split())
