"""The models that play itself needs. Those of one feature are in that feature's folder."""

from games.models import blocks, carried_wins, heartbeat, moved, presence, vacations
from games.models.game import Cancellation, Ended, Game, Status
from games.models.match import Match
from games.models.move import Leaving, Move
from games.models.player import Player
from games.models.seat import Result, Seat

chat = moved.forward("chat", "games.social.models.chat")
limits = moved.forward("limits", "games.web.models.limits")
notices = moved.forward(
    "notices",
    "games.notify.models",
    "games.accounts.models",
    vacations.__name__,
    heartbeat.__name__,
)
ratings = moved.forward("ratings", "games.social.models.ratings", carried_wins.__name__)
records = moved.forward("records", "games.exports.models")
reviews = moved.forward("reviews", "games.study.models")
tokens = moved.forward("tokens", "games.web.models.tokens")
usernames = moved.forward("usernames", "games.accounts.models")
moved.forward("blocks", "games.social.models.mutes")

__all__ = [
    "Cancellation",
    "Ended",
    "Game",
    "Leaving",
    "Match",
    "Move",
    "Player",
    "Result",
    "Seat",
    "Status",
    "blocks",
    "chat",
    "limits",
    "notices",
    "presence",
    "ratings",
    "records",
    "reviews",
    "tokens",
    "usernames",
]
