"""News at a table where nothing has moved: a chat message, or an offer of a rematch."""

from games.changes import announce
from games.models import Game
from games.play import progress


def spread(game: Game, *, chat: bool = False) -> None:
    """Give a locked game a new version, so that its open pages look again."""
    game.version += 1
    game.chat_count += chat
    game.save(update_fields=["version", "chat_count", "changed_at"])
    announce(game)


def redraw(public_id: str) -> None:
    with progress.changing(public_id) as game:
        spread(game)
