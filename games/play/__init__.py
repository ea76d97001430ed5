"""The only code that changes a game.

Each function is one transaction. It takes a game's public id, reads the game afresh under a
lock, and returns it as it now stands, or raises a `Refusal` and changes nothing.
"""

from games.models.match import MAX_FIRST_TO
from games.play.fast import on_fast_clock
from games.play.seating import attend, attend_everywhere, check_room, create, join, start_between
from games.play.setup import MAX_CLOCK, MIN_CLOCK, Setup
from games.play.starting_early import start_early
from games.play.turns import leave_contest, move, move_bots, resign, time_out
from games.play.unseating import cancel, expire, leave

__all__ = [
    "MAX_CLOCK",
    "MAX_FIRST_TO",
    "MIN_CLOCK",
    "Setup",
    "attend",
    "attend_everywhere",
    "cancel",
    "check_room",
    "create",
    "expire",
    "join",
    "leave",
    "leave_contest",
    "move",
    "move_bots",
    "on_fast_clock",
    "resign",
    "start_between",
    "start_early",
    "time_out",
]
