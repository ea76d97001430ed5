"""The banner over any open page: a challenge, a rematch, or a fast game that has begun."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.changes import announce_topic
from games.models import Game, Player
from games.models.game import FAST_CLOCK

# An older one no longer interrupts. It is still counted in the menu, and listed among the games.
FRESH_FOR = timedelta(minutes=10)
MOST_SHOWN = 5


def topic_of(player_id: int) -> str:
    """The live topic that every open page of a player follows."""
    return f"player:{player_id}"


class News(NamedTuple):
    # The newest challenges that the player has yet to answer, oldest first. With a rematch goes
    # the id of the game that it follows.
    challenges: list[tuple[Game, str | None]]
    # Whether the player sits at a fast game that has yet to begin.
    is_waiting: bool
    # A fast game that has just begun, which someone else may have started.
    begun: Game | None


def news_for(player: Player) -> News:
    """Every page asks as its stream connects, and one small query usually finds nothing."""
    seats = player.seats.filter(
        Q(taken=False, game__created_at__gt=timezone.now() - FRESH_FOR)
        | Q(taken=True, game__clock__lt=FAST_CLOCK),
        finished_at=None,
    )
    rows = seats.order_by("game").values_list(
        "taken", "game__public_id", "game__rematch_of__public_id"
    )
    offered = [(public_id, follows) for taken, public_id, follows in rows if not taken]
    fast = [Game.objects.find(public_id) for taken, public_id, _follows in rows if taken]
    opening = (game for game in fast if game.number == 1 and game.turn < game.players)
    return News(
        challenges=[(Game.objects.find(each), follows) for each, follows in offered[-MOST_SHOWN:]],
        is_waiting=any(game.needs_presence for game in fast),
        begun=next((g for g in opening if g.seats_in_play(player) and len(g.people) > 1), None),
    )


def announce(game: Game) -> None:
    """Wake the pages of those who may have been shown this game, or who wait for it."""
    if game.is_fast:
        told = game.people
    else:
        told = game.people - {game.creator_id} if len(game.seats) == game.players else set()
    for player_id in told:
        announce_topic(topic_of(player_id))
