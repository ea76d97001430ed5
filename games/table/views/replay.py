"""Looking back at a game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Game
from games.table import log
from games.table.scene import Scene
from games.table.views.game import show
from games.web.http import page_of
from games.web.identity import visitor
from games.web.lanes import STUDY, runs_in

MOVES_A_PAGE = 200


@require_safe
def turn(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = Game.objects.find(game_id)
    if number > game.turn:
        raise Http404
    return show(request, Scene(game, visitor(request).player_at(game_id), number))


@runs_in(STUDY)
@require_safe
def moves(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    page = page_of(request, game.moves.all(), MOVES_A_PAGE)
    entries = [log.entry(game, move) for move in page]
    return render(request, "table/moves.html", {"game": game, "page": page, "entries": entries})
