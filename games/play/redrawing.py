"""Making open pages refresh although nobody has moved: after a chat line or a rematch offer."""

from games.changes import announce
from games.models import Game
from games.play import progress


def bump_version(game: Game, *, chat: bool = False) -> None:
    """Give a locked game a new version, so that its open pages refresh."""
    game.version += 1
    game.chat_count += chat
    game.save_changes()
    announce(game, patch=f"chat={game.chat_count}" if chat else "")


def redraw(public_id: str) -> None:
    with progress.changing(public_id) as game:
        bump_version(game)


def set_rated(game: Game, rated: bool) -> None:
    """For a locked, finished game whose result staff void or restore."""
    game.rated = rated
    bump_version(game)
