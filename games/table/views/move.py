"""Making a move, and drawing its result for the player whose turn comes next."""

import gzip
import secrets
from typing import cast

from django.http import HttpRequest
from django.utils import translation
from django_htmx.middleware import HtmxDetails

from games import changes, play
from games.changes import Change
from games.models import Game, Player
from games.refusals import NotInPlay, StaleTurn
from games.table.scene import Scene
from games.table.views.game import acts_at_table, show
from games.table.views.refresh import running_turn
from games.web import compression, repeats
from games.web.fragments import as_text, reader_key
from games.web.http import HtmxRequest, whole_number
from games.web.identity import visitor
from games.web.lanes import PLAY, runs_in


@runs_in(PLAY)
@repeats.handles_repeats
@acts_at_table
def move(request: HttpRequest, game_id: str, player: Player | None) -> Game:
    turn, notation = whole_number(request.POST.get("turn")), request.POST.get("move", "")
    try:
        with changes.held_back() as held:
            game = play.move(game_id, player, notation, turn)
            if changes.can_be_held_back() and (following := _next_reader(game, player)):
                held[:] = [_with_table(change, game, following) for change in held]
    except (StaleTurn, NotInPlay):
        # The same form a second time, perhaps because its answer was lost, is no error.
        game = Game.objects.find(game_id)
        if not (repeats.is_marked(request) and _was_played(game, player, turn, notation)):
            raise
    return game


def _was_played(game: Game, player: Player | None, turn: int | None, notation: str) -> bool:
    if turn is None or not 0 <= turn < game.turn:
        return False
    seats = [seat.number for seat in game.seats_of(player)]
    return any(
        stored.seat in seats and stored.move and stored.notation == notation
        for stored in game.moves_between(turn, turn)
    )


def _next_reader(game: Game, mover: Player | None) -> Player | None:
    """Another person whose turn it now is, unless their table needs their own request."""
    if game.waiting_for_id in (None, mover and mover.pk):
        return None
    player = Player.objects.with_id(game.waiting_for_id or 0)
    return None if player is None or player.barred_at or player.claims_since else player


def _with_table(change: Change, game: Game, player: Player) -> Change:
    """It is drawn from a blank request, so it can hold nothing of the mover's."""
    if change.topic != game.public_id:
        return change
    request = cast(HtmxRequest, HttpRequest())
    request.META["HTTP_HX_REQUEST"] = "true"
    request.htmx = HtmxDetails(request)
    visitor(request).player = player
    visitor(request).csrf_token = secrets.token_hex(32)  # `forms.js` sends the browser's own.
    with translation.override(player.language):
        table = show(request, Scene(game, player)).content
        return change._replace(
            reader=reader_key(game.public_id, player),
            drawing=as_text("gzip", gzip.compress(table, compression.LEVEL)),
            turn=running_turn(game, player),
        )
