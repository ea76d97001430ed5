"""Round-robin pairing: everyone meets everyone once, also when people come and go."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from games.tournaments.pairing.matching import Draw, Pair, heaviest_matching

Met = Collection[frozenset[int]]


def schedule(entrants: Sequence[int]) -> list[Draw]:
    """Every round, by the circle method: one place stays, and the others turn around it."""
    circle: list[int | None] = [*entrants, *[None] * (len(entrants) % 2)]
    rounds = []
    for _ in range(len(circle) - 1):
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        pairs = [(a, b) for a, b in facing if a is not None and b is not None]
        rounds.append(_with_byes(pairs, entrants))
        circle.insert(1, circle.pop())
    return rounds


def pair(entrants: Sequence[int], met: Met) -> Draw | None:
    """The next round for those who are present. None once they have all met."""
    unmet = _unmet(entrants, met)
    if not unmet:
        return None
    return _next_on_schedule(entrants, unmet) or _catching_up(entrants, unmet)


def rounds_left(entrants: Sequence[int], met: Met) -> int:
    """The fewest rounds in which the rest could meet. It is exact while the schedule holds."""
    unmet = _unmet(entrants, met)
    if not unmet:
        return 0
    owed = _matches_owed(unmet)
    return max(*owed.values(), -(-len(unmet) // (len(owed) // 2)))


def _unmet(entrants: Sequence[int], met: Met) -> list[Pair]:
    return [two for two in combinations(entrants, 2) if frozenset(two) not in met]


def _matches_owed(unmet: list[Pair]) -> Counter[int]:
    return Counter(number for two in unmet for number in two)


def _next_on_schedule(entrants: Sequence[int], unmet: list[Pair]) -> Draw | None:
    """None unless the pairs that are left are just the last rounds of the schedule."""
    left = set(map(frozenset, unmet))
    for draw in reversed(schedule(entrants)):
        pairs = set(map(frozenset, draw.pairs))
        if not pairs <= left:
            break
        left -= pairs
        if not left:
            return draw
    return None


def _catching_up(entrants: Sequence[int], unmet: list[Pair]) -> Draw:
    """As many pairs as can be made, and first for those who have the most matches still to play."""
    owed, place = _matches_owed(unmet), {number: n for n, number in enumerate(entrants)}
    edges = [(place[a], place[b], owed[a] + owed[b]) for a, b in unmet]
    pairs = [(entrants[a], entrants[b]) for a, b in heaviest_matching(len(entrants), edges)]
    return _with_byes(pairs, entrants)


def _with_byes(pairs: list[Pair], entrants: Sequence[int]) -> Draw:
    paired = {number for two in pairs for number in two}
    return Draw(pairs, [number for number in entrants if number not in paired])
