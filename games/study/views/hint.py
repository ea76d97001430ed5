from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.models import Game
from games.refusals import Forbidden, NoSeat, NotInPlay, NotYourTurn
from games.study import in_play
from games.study.hint import Hint, may_be_helped
from games.study.stored import table_for
from games.study.views.waiting import needs_the_solver
from games.table.scene import Scene
from games.web.http import is_htmx
from games.web.identity import visitor


@needs_the_solver
def hint(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    scene = Scene(game, visitor(request).player_at(game_id))
    if not scene.you:
        raise NoSeat
    if not may_be_helped(scene):
        raise Forbidden(_("Hints are only for games against the computer."))
    if game.finished:
        raise NotInPlay
    if not (scene.your_turn and scene.roll):
        raise NotYourTurn
    in_play.check(scene.player, scene.position, rolls=[scene.roll])
    context = {"game": game, "hint": Hint(table_for(game.rules), scene, scene.roll)}
    return render(request, "study/_hint.html" if is_htmx(request) else "study/hint.html", context)
