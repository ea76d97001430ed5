"""Keeping an open table up to date."""

from typing import cast

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games import play
from games.models import Game, Player
from games.table.views.game import own_reader_key, table_response
from games.web.fragments import (
    READER_HEADER,
    TURN_HEADER,
    is_pushed,
    live_view,
    mark_live,
    peeked_by,
)
from games.web.http import HtmxRequest, whole_number
from games.web.identity import visitor
from games.web.lanes import PLAY, runs_in


def _version_of(game_id: str) -> str:
    return str(Game.objects.find(game_id).version)


@live_view
@peeked_by(_version_of)
@runs_in(PLAY)
@require_safe
def refresh(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table if it is newer than `?version=`, else 204."""
    game, browser = Game.objects.find(game_id), visitor(request)
    if game.notes_presence and not is_pushed(request):
        game = play.attend(game, browser.player_at(game_id))
    if whole_number(request.GET.get("version")) == game.version:
        response = HttpResponse(status=204)
    else:
        player = browser.player_at(game_id)
        response = table_response(request, game, player)
        if turn := running_turn(game, player):
            response[TURN_HEADER] = turn
    if reader := own_reader_key(request, game):
        response[READER_HEADER] = reader
    return mark_live(response, game.version, _audience(request, game))


def running_turn(game: Game, player: Player | None) -> str:
    """The value of `TURN_HEADER`, if this player's fast clock runs."""
    if game.is_fast and game.deadline and player and player.pk == game.waiting_for_id:
        return f"{game.public_id} {game.turn} {game.changed_at.isoformat()}"
    return ""


def _audience(request: HttpRequest, game: Game) -> str:
    """Watchers of one kind all get the same table. Before the start, a watcher may yet sit down."""
    if not (cast(HtmxRequest, request).htmx and game.started_at):
        return ""
    browser = visitor(request)
    player = browser.player_at(game.public_id)
    if browser.has_claims:
        return ""
    if player is None:
        return "strangers"
    if player.pk in game.people or browser.games_waiting:
        return ""
    return "guests" if player.is_guest else "accounts"
