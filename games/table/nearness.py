"""How near a player is to a win. It describes the table as it stands, and ranks no moves."""

from functools import lru_cache
from typing import NamedTuple

from games.rules import Face, Position, RuleSet, Trio
from games.solver import winning_faces
from games.solver.distance import distance


class Nearness(NamedTuple):
    away: int  # the fewest actions on the trio that make it the House
    # A roll that goes to the House can win too, so there may be faces however far `away` is.
    wins_on: tuple[Face, ...]


def of(position: Position, seat: int) -> Nearness:
    return _between(position.rules, position.trio(seat), position.house)


@lru_cache(maxsize=4096)
def _between(rules: RuleSet, own: Trio, house: Trio) -> Nearness:
    return Nearness(distance(rules, own, house), winning_faces(rules, own, house))
