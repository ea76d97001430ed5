"""What a player asks for at the table: a hint, and the coach."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.models import Game
from games.refusals import Forbidden, NoSeat, NotInPlay, NotYourTurn
from games.study import coach, in_play
from games.study.forms import CoachForm
from games.study.hint import Hint, may_be_helped
from games.study.stored import table_for
from games.study.views.waiting import needs_the_solver
from games.table.scene import Scene
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest
from games.web.identity import visitor


@require_safe
@needs_the_solver
def hint(request: HtmxRequest, game_id: str) -> HttpResponse:
    game = Game.objects.find(game_id)
    scene = Scene(game, visitor(request).player_at(game_id))
    if not scene.you:
        raise NoSeat
    if not may_be_helped(scene):
        raise Forbidden(_("Hints are for games against the computer that are not plain."))
    if game.finished:
        raise NotInPlay
    if not (scene.your_turn and scene.roll):
        raise NotYourTurn
    in_play.check(scene.player, scene.position, rolls=[scene.roll])
    context = {"game": game, "hint": Hint(table_for(game.rules), scene, scene.roll)}
    return render(request, "study/_hint.html" if request.htmx else "study/hint.html", context)


@require_POST
def switch_coach(request: HtmxRequest, game_id: str) -> HttpResponse:
    """Turn the coach on or off in this browser, for this game and later ones."""
    browser = visitor(request)
    scene = Scene(Game.objects.find(game_id), browser.player_at(game_id))
    on = cleaned_or_refused(CoachForm(request.POST))["on"]
    if on and not scene.you:
        raise NoSeat
    if on and not coach.is_offered(scene):
        raise Forbidden(_("The coach is for games against the computer that are not plain."))
    browser.remember(coach.COOKIE, "1" if on else "")
    return redirect(scene.game)
