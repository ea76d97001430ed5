from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from games.refusals import Forbidden, NoSeat
from games.study import coach
from games.table.scene import Scene
from games.web.http import ticked
from games.web.identity import visitor


@require_POST
def switch(request: HttpRequest, game_id: str) -> HttpResponse:
    """Turn the coach on or off in this browser, for this game and later ones."""
    browser = visitor(request)
    scene = Scene(Game.objects.find(game_id), browser.player_at(game_id))
    on = ticked(request.POST.get("on"))
    if on and not scene.you:
        raise NoSeat
    if on and not coach.is_offered(scene):
        raise Forbidden(_("The coach is only for casual games against the computer."))
    browser.remember(coach.COOKIE, "1" if on else "")
    return redirect(scene.game)
