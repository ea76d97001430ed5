"""Keeping the solver's answers from a player while the position is in their own serious game.

A serious game is a rated or a tournament game. This stops only the easiest cheating: the solver
answers anyone who is logged out, and its source is public.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Player, Seat, Status
from games.refusals import Forbidden
from games.rules import SIZES, Position, Trio

# The House, and two players' trios in either order.
Duel = tuple[Trio, frozenset[Trio]]


class PositionInPlay(Forbidden):
    code = "position-in-play"
    message = _(
        "That position is on the table in one of your rated or tournament games. "
        "You can study it once the game has moved on."
    )


def check(player: Player | None, *positions: Position) -> None:
    """Raise `PositionInPlay` if any of these is in play for the player. It costs one query.

    The solver values a table two players at a time. So a position is refused if it holds the
    House, the player's trio and any one opponent's, under any relabelling: changing the seats, the
    mover or the rules, or adding a bystander, does not get round it.
    """
    asked = {duel for position in positions for duel in _duels_in(position)}
    if player and asked and not asked.isdisjoint(_guarded_duels(player)):
        raise PositionInPlay


def _guarded_duels(player: Player) -> Iterator[Duel]:
    serious = Q(game__rated=True) | Q(game__in_tournament=True)
    seats = Seat.objects.filter(
        serious, player=player, finished_at=None, game__status=Status.PLAYING
    )
    for seat in seats.select_related("game"):
        position = seat.game.position
        if seat.number in position.remaining:
            for other in set(position.remaining) - {seat.number}:
                rows = position.house, position.trio(seat.number), position.trio(other)
                for house, *trios in _relabellings(rows):
                    yield house, frozenset(trios)


def _duels_in(position: Position) -> Iterator[Duel]:
    for pair in combinations(map(position.trio, position.remaining), 2):
        yield position.house, frozenset(pair)


def _relabellings(rows: Sequence[Trio]) -> Iterator[list[Trio]]:
    """The same rows with the sizes renamed in each of six ways, and the mirror image of each."""
    for sizes in permutations(SIZES):
        renamed = [row.renamed("".join(sizes)) for row in rows]
        yield renamed
        yield [row.mirrored() for row in renamed]
