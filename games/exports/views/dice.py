"""Pages for those who doubt the dice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.exports import faces
from games.models import Game
from games.web.identity import visitor


@require_safe
def check(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    moves = list(game.moves.all()) if game.revealed_secret else []
    context = {
        "game": game,
        "first": game.seat(moves[0].to_move) if moves else None,
        "turns": [(move, game.seat(move.seat)) for move in moves if move.own_faces],
    }
    return render(request, "exports/check.html", context)


@require_safe
def counts(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    context = {"yours": faces.of_player(player) if player else None, "all": faces.of_site()}
    return render(request, "exports/faces.html", context)
