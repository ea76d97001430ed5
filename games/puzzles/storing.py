from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils.translation import gettext as _

from games.models import Player
from games.models.transactions import writing
from games.play.locks import lock_players
from games.refusals import Conflict
from games.web.limits import Limit

# Two a second, which no person reaches.
ANSWERS = Limit("puzzle-answers", 1200, timedelta(minutes=10))


@contextmanager
def storing_an_answer(player: Player) -> Iterator[None]:
    """A transaction with the player locked, so that answers from two devices take turns."""
    ANSWERS.spend(player.pk)
    with writing():
        locked = lock_players([player.pk])
        # Signing up deletes a guest, and deleting an account takes its user away.
        if not locked or locked[0].user_id != player.user_id:
            raise Conflict(_("A player has just logged in. Please try that again."))
        yield
