"""What an event stream needs from the database. treehouse_site/streams.py serves the streams."""

import logging
from collections.abc import Sequence

from django.db import Error, close_old_connections
from django.dispatch import Signal

from games.models import Game, Status

logger = logging.getLogger(__name__)

Headers = Sequence[tuple[bytes, bytes]]

# game, headers: a stream is open on a game that `needs_presence`. Repeated at each heartbeat.
stream_is_open = Signal()


def read_state(game_id: str) -> tuple[int, bool]:
    """The game's version, and whether it has yet to begin. May raise Game.DoesNotExist."""
    close_old_connections()
    version, status = Game.objects.values_list("version", "status").get(public_id=game_id)
    return version, status == Status.WAITING


def report_presence(game_id: str, headers: Headers) -> bool:
    """Send `stream_is_open` if the game needs it. Return whether it may need it again."""
    close_old_connections()
    try:
        game = Game.objects.find(game_id)
        if game.needs_presence:
            stream_is_open.send(Game, game=game, headers=headers)
    except Error:
        logger.warning("Could not store that a player is waiting.", exc_info=True)
        return True
    return game.needs_presence
