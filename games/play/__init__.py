"""The only code that changes a game.

Each function is one transaction. It takes a game's public id, reads the game afresh under a
lock, and returns it as it now stands, or raises a `Refusal` and changes nothing.
"""

from games.play.seating import check_room, create, join, start_between
from games.play.setup import MAX_CLOCK, MIN_CLOCK, Setup
from games.play.turns import move, move_bots, resign, time_out
from games.play.unseating import cancel, expire, leave

__all__ = [
    "MAX_CLOCK",
    "MIN_CLOCK",
    "Setup",
    "cancel",
    "check_room",
    "create",
    "expire",
    "join",
    "leave",
    "move",
    "move_bots",
    "resign",
    "start_between",
    "time_out",
]
