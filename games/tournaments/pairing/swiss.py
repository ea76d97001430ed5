"""Swiss pairing, by maximum-weight matching.

Two rules are never broken: nobody meets twice, and nobody has a second bye while another has had
none. A round must also leave the planned rounds possible, if any does. Among the rounds that are
left, each of these wishes outweighs all that follow it:

1. Those who avoid each other are kept apart.
2. The bye does not go to someone who has just arrived.
3. The bye goes to someone with the fewest byes, and then the fewest points.
4. Equal scores meet: the sum of the squared differences is least.
5. The bye goes to the lowest in the table.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.tournaments.pairing.lookahead import cheapest_round
from games.tournaments.pairing.matching import Draw, Pair


@dataclass(frozen=True)
class Candidate:
    number: int
    half_points: int = 0
    met: frozenset[int] = frozenset()
    avoids: frozenset[int] = frozenset()
    byes: int = 0
    just_arrived: bool = False


def pair(table: Sequence[Candidate], later_rounds: int = 0) -> Draw | None:
    """The next round for these entrants, given from the top of the table. None if there is none."""
    if len(table) < 2:
        return None
    places = _first_round(table) or _cheapest_round(table, later_rounds)
    if 2 * len(places) < len(table):
        return None
    return Draw(
        [(table[a].number, table[b].number) for a, b in places if b < len(table)],
        [table[a].number for a, b in places if b == len(table)],
    )


def _first_round(table: Sequence[Candidate]) -> list[Pair]:
    """While nothing tells the entrants apart, neighbours meet. It spares a large matching."""
    if any(each != Candidate(each.number) for each in table):
        return []
    return [(place, place + 1) for place in range(0, len(table), 2)]


def _cheapest_round(table: Sequence[Candidate], later_rounds: int) -> list[Pair]:
    """Pairs of places in the table. In an odd field, the place after the last is the bye."""
    costs = {(a, b): cost for a, b, cost in _costs(table)}
    return cheapest_round(len(table) + len(table) % 2, costs, later_rounds)


def _costs(table: Sequence[Candidate]) -> Iterator[tuple[int, int, int]]:
    # Each wish's unit is more than the most that the later wishes can cost in a whole round.
    size, top = len(table), 1 + max(each.half_points for each in table)
    gap_unit = size
    bye_points_unit = gap_unit * size * top**2
    bye_count_unit = bye_points_unit * top
    arrival_unit = bye_count_unit * (1 + max(each.byes for each in table))
    avoid_unit = 2 * arrival_unit

    for (a, one), (b, other) in combinations(enumerate(table), 2):
        if other.number not in one.met:
            avoided = other.number in one.avoids or one.number in other.avoids
            yield a, b, avoided * avoid_unit + (one.half_points - other.half_points) ** 2 * gap_unit

    everyone_had_a_bye = all(each.byes for each in table)
    for place, each in enumerate(table if size % 2 else ()):
        if everyone_had_a_bye or not each.byes:
            cost = each.just_arrived * arrival_unit + each.byes * bye_count_unit
            yield place, size, cost + each.half_points * bye_points_unit + size - 1 - place
