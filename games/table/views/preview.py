"""The picture that a chat shows for a game's link."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.models import Game
from games.web import limits
from games.web.lanes import STUDY, runs_in

PREVIEWS = limits.Limit("previews", 900, timedelta(minutes=10))


@runs_in(STUDY)
@require_safe
@cache_control(max_age=600)
def preview(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table as it stands. Pages add `?turn=`, so that no cache shows an older one."""
    # Imported here, so that a process loads Pillow only once it is asked for a picture.
    from games.drawing.picture import table_png

    game = Game.objects.find(game_id)
    PREVIEWS.spend(limits.address(request))
    position = game.position
    png = table_png(position.house, tuple(position.trios), tuple(position.winners))
    return HttpResponse(png, content_type="image/png")
