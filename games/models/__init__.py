"""The models that play itself needs. Those of one feature are in that feature's app."""

from games.models import blocks, heartbeat, presence, vacations  # noqa: F401
from games.models.circle import Circle, Member
from games.models.game import Cancellation, Ended, Game, Status
from games.models.match import Match
from games.models.move import Leaving, Move
from games.models.player import Player
from games.models.seat import Result, Seat

__all__ = [
    "Cancellation",
    "Circle",
    "Ended",
    "Game",
    "Leaving",
    "Match",
    "Member",
    "Move",
    "Player",
    "Result",
    "Seat",
    "Status",
]
