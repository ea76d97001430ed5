"""Public games. No other game is ever listed."""

from django.db.models import Count, F

from games.models import Game, Player, Status
from games.models.blocks import Block
from games.play.history import with_seats

MAX_OPEN = 30
MAX_TO_WATCH = 10


def open_games(player: Player | None) -> list[Game]:
    """The newest games with a free seat, less those that a block keeps the player out of."""
    games = Game.objects.filter(public=True, status=Status.WAITING)
    if player and (kept_from := Block.objects.kept_from(player)):
        games = games.exclude(seat__player__in=kept_from)
    games = games.alias(filled=Count("seat")).filter(filled__lt=F("players"))
    return with_seats(games.order_by("-id")[:MAX_OPEN])


def games_to_watch() -> list[Game]:
    """The liveliest games, in an order that a move does not change."""
    games = Game.objects.filter(public=True, status=Status.PLAYING).order_by("-changed_at")
    return with_seats(sorted(games[:MAX_TO_WATCH], key=lambda game: -game.pk))
