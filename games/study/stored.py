"""Loading a solver table and a stored game's moves for `games.review`."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext_lazy as _

from games.models import Game, Move
from games.refusals import Conflict, Refusal
from games.review import Entry, Review, review
from games.solver import Table, stored_table


class StillSolving(Refusal):
    status, code = 503, "still-solving"
    message = _("The computer is still working the game out. That takes a few seconds, once.")

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": "3"}


class NoReview(Conflict):
    code = "no-review"
    message = _("The review opens when the game is over.")


def table_for(rules: str) -> Table:
    if table := stored_table(rules):
        return table
    raise StillSolving


def reviewable(public_id: str) -> Game:
    game = Game.objects.find(public_id)
    if not game.finished:
        raise NoReview
    if not game.turn:
        raise NoReview(_("No move was made in this game, so there is nothing to review."))
    return game


def entry_of(game: Game, stored: Move) -> Entry:
    roll = stored.roll if stored.own_faces else None
    return Entry(stored.position_under(game.rules), stored.seat, roll, stored.move)


def review_of(table: Table, game: Game, moves: Sequence[Move]) -> Review:
    """The review of one or more successive moves: usually, of all that a game has."""
    return _review(table, tuple(entry_of(game, stored) for stored in moves), moves[0].turn + 1)


@lru_cache(maxsize=8)
def _review(table: Table, entries: tuple[Entry, ...], first_number: int) -> Review:
    """Cached, because each step through a review needs all of it to find the next mistake."""
    return review(table, entries[0].position, entries, first_number)
