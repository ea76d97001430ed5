"""The core models are named here. Those of one feature are imported from its own module."""

from games.models import blocks, chat, limits, notices, ratings, records, reviews, tokens, usernames
from games.models.game import Ended, Game, Status
from games.models.move import Leaving, Move
from games.models.player import Player
from games.models.seat import Result, Seat

__all__ = [
    "Ended",
    "Game",
    "Leaving",
    "Move",
    "Player",
    "Result",
    "Seat",
    "Status",
    "blocks",
    "chat",
    "limits",
    "notices",
    "ratings",
    "records",
    "reviews",
    "tokens",
    "usernames",
]
