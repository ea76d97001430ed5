"""The banner over any open page: a challenge, a rematch, or a fast game that has begun."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.changes import announce_topic
from games.models import Game, Player
from games.web.fragments import EMPTY
from games.web.http import whole_number

# An older one no longer interrupts. It is still counted in the menu, and listed among the games.
FRESH_FOR = timedelta(minutes=10)
MOST_SHOWN = 5


def topic_of(player_id: int) -> str:
    """The live topic that every open page of a player follows."""
    return f"player:{player_id}"


class News(NamedTuple):
    # The newest challenges that the player has yet to answer, oldest first.
    challenges: list[Game]
    # Whether the player sits at a fast game that has yet to begin.
    is_waiting: bool
    # A fast game that has just begun, which someone else may have started.
    begun: Game | None


def news_for(player: Player) -> News:
    games, since = Game.objects.offered_or_fast(player.pk), timezone.now() - FRESH_FOR
    offered = [game for game in games if game.created_at > since and not game.seats_of(player)]
    fast = [game for game in games if game.is_fast and _is_yet_to_open(game)]
    fast = [game for game in fast if game.seats_of(player)]
    return News(
        challenges=offered[-MOST_SHOWN:],
        is_waiting=any(game.needs_presence for game in fast),
        begun=next((g for g in fast if g.seats_in_play(player) and len(g.people) > 1), None),
    )


def version_if_empty(topic: str) -> str | None:
    """Every page asks as its stream connects, and one small query usually finds nothing."""
    player_id = whole_number(topic.removeprefix("player:"))
    if player_id is None or not 0 < player_id < 2**63:
        return None
    games = Game.objects.offered_or_fast(player_id)
    return None if any(map(_is_yet_to_open, games)) else EMPTY


def _is_yet_to_open(game: Game) -> bool:
    """Whether someone in its contest has yet to have a turn."""
    return game.number == 1 and game.turn < game.players


def announce(game: Game) -> None:
    """Wake the pages of those who may have been shown this game, or who wait for it."""
    if game.is_fast:
        told = game.people
    else:
        told = game.people - {game.creator_id} if len(game.seats) == game.players else set()
    for player_id in told:
        announce_topic(topic_of(player_id))
