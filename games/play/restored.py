"""Games that a backup brought back. They may have been played out since, revealing their dice."""

from datetime import datetime

from django.db.models import F, QuerySet

from games.models import Game, Status

# More than any game goes through. Open pages ignore a version below one that they have seen.
VERSIONS_SKIPPED = 100_000


def unfinished() -> QuerySet[Game]:
    """Waiting games too: whoever knows the secret can join with a nonce that gives good dice."""
    return Game.objects.exclude(status=Status.FINISHED)


def go_on_unrated() -> None:
    """The site must be stopped. A match's later games copy `rated` from the one before."""
    Game.objects.filter(match__in=unfinished().values("match")).update(rated=False)
    unfinished().update(rated=False, version=F("version") + VERSIONS_SKIPPED)


def dice_may_be_known(game: Game, restored_at: datetime) -> bool:
    """All the dice of a match are fixed when it is made, so its later games count too."""
    if game.imported or (game.finished_at and game.finished_at < restored_at):
        return False
    return (game.match or game).created_at < restored_at
