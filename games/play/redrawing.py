"""Making open pages refresh although nobody has moved: after a chat line or a rematch offer."""

from collections.abc import Collection

from django.db.models import F
from django.utils import timezone

from games.changes import announce
from games.models import Game
from games.play import progress


def bump_version(game: Game) -> None:
    """Give a locked game a new version, so that its open pages refresh."""
    game.version += 1
    game.save_changes()
    announce(game)


def bump_chat(games: Collection[Game]) -> None:
    """Tell the open pages of these locked games that their chat has changed."""
    Game.objects.filter(pk__in=[game.pk for game in games]).update(
        version=F("version") + 1, chat_count=F("chat_count") + 1, changed_at=timezone.now()
    )
    for game in games:
        game.version += 1
        game.chat_count += 1
        announce(game, patch=f"chat={game.chat_count}")


def redraw(public_id: str) -> None:
    with progress.changing(public_id) as game:
        bump_version(game)


def set_rated(game: Game, rated: bool) -> None:
    """For a locked, finished game whose result staff void or restore."""
    game.rated = rated
    bump_version(game)
