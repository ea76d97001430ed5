"""The banner over any open page: a challenge, a rematch, or a fast game that has begun."""

from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from games.changes import announce_topic
from games.models import Game, Player, Status
from games.models.game import FAST_CLOCK
from games.play.history import with_seats

# An older one no longer interrupts. It is still counted in the menu, and listed among the games.
FRESH_FOR = timedelta(minutes=10)
MOST_SHOWN = 5


def topic_of(player_id: int) -> str:
    """The live topic that every open page of a player follows."""
    return f"player:{player_id}"


def may_have_news(player: Player) -> bool:
    """Every page asks as its stream connects, and this one small query usually says no."""
    open_seats = player.seats.filter(finished_at=None)
    return open_seats.filter(Q(taken=False) | Q(game__clock__lt=FAST_CLOCK)).exists()


def fresh_challenges(player: Player) -> list[Game]:
    """The newest challenges and rematches that the player has yet to answer, oldest first."""
    games = Game.objects.filter(
        seat__player=player,
        seat__finished_at=None,
        seat__taken=False,
        status=Status.WAITING,
        created_at__gt=timezone.now() - FRESH_FOR,
    )
    return with_seats(games.prefetch_related("rematch_of").order_by("-pk")[:MOST_SHOWN])[::-1]


def fast_games_of(player: Player) -> list[Game]:
    """The fast games in which the player sits, and that have yet to begin or have just begun."""
    games = Game.objects.filter(
        seat__player=player,
        seat__finished_at=None,
        seat__taken=True,
        clock__lt=FAST_CLOCK,
        number=1,
        turn__lt=F("players"),
    )
    return list(games.order_by("pk"))


def just_begun(games: list[Game], player: Player) -> Game | None:
    """Of `fast_games_of` the player, the one that someone else may have started."""
    return next((g for g in games if g.seats_in_play(player) and len(g.people) > 1), None)


def announce(game: Game) -> None:
    """Wake the pages of those who may have been shown this game, or who wait for it."""
    if game.is_fast:
        told = game.people
    else:
        told = game.people - {game.creator_id} if len(game.seats) == game.players else set()
    for player_id in told:
        announce_topic(topic_of(player_id))
