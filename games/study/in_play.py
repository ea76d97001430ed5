"""Keeping the solver's answers from a player while they would help in their own serious game.

A serious game is a rated or a tournament game. This stops only the easiest cheating: the solver
answers anyone who is logged out, and its source is public.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, permutations

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Player, Seat, Status
from games.refusals import Forbidden
from games.rules import SIZES, Face, Position, Trio

# The House, and two players' trios in either order.
Duel = tuple[Trio, frozenset[Trio]]


class PositionInPlay(Forbidden):
    code = "position-in-play"
    message = _(
        "That position is on the table in one of your rated or tournament games, or close to it. "
        "You can study it once the game has moved on."
    )


def check(player: Player | None, *positions: Position, rolls: Iterable[Face] = Face) -> None:
    """Raise `PositionInPlay` if an answer would help the player to move. It costs one query.

    Refused are the table as it stands, the result of each move that its mover has, and any position
    with a move that leads to such a result. `rolls` are those whose moves the answer ranks.

    The solver values a table two players at a time. So a position matches if it holds the House,
    the player's trio and any one opponent's, under any relabelling: changing the seats, the
    mover or the rules, or adding a bystander, does not get round it.
    """
    standing, ahead = set[Duel](), set[Duel]()
    for seat in _serious_seats(player) if player and positions else ():
        game = seat.game
        standing.update(_duels_of(seat.number, game.position))
        for result in _results(game.position, [game.roll] if game.roll else []):
            ahead.update(_duels_of(seat.number, result))
    if not standing:
        return
    for position in positions:
        valued = (
            duel for each in (position, *_results(position, rolls)) for duel in _duels_in(each)
        )
        if not (standing.isdisjoint(_duels_in(position)) and ahead.isdisjoint(valued)):
            raise PositionInPlay


def _serious_seats(player: Player) -> list[Seat]:
    serious = Q(game__rated=True) | Q(game__in_tournament=True)
    seats = Seat.objects.filter(
        serious, player=player, finished_at=None, game__status=Status.PLAYING
    ).select_related("game")
    return [seat for seat in seats if seat.number in seat.game.position.remaining]


def _results(position: Position, rolls: Iterable[Face]) -> list[Position]:
    """Where each move leads, unless it ends the game: that needs no solver."""
    results = (position.after(move) for roll in rolls for move in position.moves(roll))
    return [result for result in results if not result.winners]


def _duels_of(seat: int, position: Position) -> Iterator[Duel]:
    """The seat against each opponent, in every relabelling."""
    for other in set(position.remaining) - {seat}:
        rows = position.house, position.trio(seat), position.trio(other)
        for house, *trios in zip(*map(_forms, rows), strict=True):
            yield house, frozenset(trios)


def _duels_in(position: Position) -> Iterator[Duel]:
    for pair in combinations(map(position.trio, position.remaining), 2):
        yield position.house, frozenset(pair)


@cache
def _forms(trio: Trio) -> list[Trio]:
    """The trio with its sizes renamed in each of six ways, and the mirror image of each."""
    renamed = [trio.renamed("".join(sizes)) for sizes in permutations(SIZES)]
    return renamed + [each.mirrored() for each in renamed]
