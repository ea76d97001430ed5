"""What an event stream needs from the database. The ASGI front serves the streams."""

import logging
import math
from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db import Error, close_old_connections
from django.dispatch import Signal
from django.utils import timezone

from games.models import Game
from games.play import presence, timing
from games.refusals import NoSuchGame

logger = logging.getLogger(__name__)

Headers = Sequence[tuple[bytes, bytes]]

# game, headers: a stream is open on a game that needs to know who is there.
stream_is_open = Signal()


def read_state(game_id: str) -> tuple[int, bool]:
    """The game's version, and whether to call `report_presence`. May raise NoSuchGame."""
    close_old_connections()
    game = Game.objects.find(game_id)
    return game.version, game.notes_presence


def peek(version_of: Callable[[str], str | None], topic: str) -> str | None:
    """None if the topic's version cannot be read."""
    close_old_connections()
    try:
        return version_of(topic)
    except (NoSuchGame, Error):
        return None


def report_presence(game_id: str, headers: Headers) -> float | None:
    """Send `stream_is_open` if the game needs it.

    Return within how many seconds to call again if the game does not change, or None for never.
    """
    close_old_connections()
    try:
        game = Game.objects.find(game_id)
        since = presence.last_stretch_begins(game)
        if since and since > timezone.now():
            return (since - timezone.now()).total_seconds()
        if since or game.needs_presence:
            stream_is_open.send(Game, game=game, headers=headers)
    except Error:
        logger.warning("Could not store that a player is there.", exc_info=True)
        return math.inf
    return math.inf if game.notes_presence else None


def report_delay(game_id: str, turn: int, delay: timedelta) -> None:
    """The site took this long to push a turn to its player."""
    close_old_connections()
    try:
        timing.give_back_delay(game_id, turn, delay)
    except Error:
        logger.warning("Could not give a clock the delay of its push back.", exc_info=True)
