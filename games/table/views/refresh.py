"""Keeping an open table up to date."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.models import Game
from games.play import presence
from games.table.views.game import table_response
from games.web.http import whole_number
from games.web.identity import visitor


@require_safe
def refresh(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table if it is newer than `?version=`, else 204."""
    game = Game.objects.find(game_id)
    if game.needs_presence:
        presence.note_at(game, visitor(request).player_at(game_id))
    if whole_number(request.GET.get("version")) == game.version:
        return HttpResponse(status=204)
    return table_response(request, game, visitor(request).player_at(game_id))
