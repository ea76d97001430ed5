"""Choosing a round that leaves the later rounds possible.

Places are the nodes of a graph, with an edge between two that may still meet. A round is a perfect
matching. Whether a graph holds several with no edge in common is NP-complete, so this searches for
them with a fixed effort and a fixed seed.
"""

import heapq
import random
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice

from games.tournaments.pairing.matching import Pair, heaviest_matching

ROUNDS_CONSIDERED = 40
TRIES_A_ROUND = 16

Costs = Mapping[Pair, int]


def cheapest_round(size: int, costs: Costs, later_rounds: int) -> list[Pair]:
    """The cheapest that leaves the most of the later rounds possible. Empty if there is none."""
    degrees = Counter(chain.from_iterable(costs))
    fewest_opponents = min(degrees[place] for place in range(size))
    wanted = min(later_rounds, fewest_opponents - 1)
    rounds = _cheapest_first(size, costs)
    # Dirac's theorem: while everyone can still meet half the field, there is a round.
    if wanted <= 0 or 2 * (fewest_opponents - wanted) >= size:
        return next(rounds, [])
    best: list[Pair] = []
    most, lots = -1, random.Random(0)
    for pairs in islice(rounds, ROUNDS_CONSIDERED):
        for _ in range(TRIES_A_ROUND):
            reached = _rounds_reached(size, costs.keys() - set(pairs), wanted, lots)
            if reached == wanted:
                return pairs
            if reached > most:
                best, most = pairs, reached
    return best


def _cheapest_first(size: int, costs: Costs) -> Iterator[list[Pair]]:
    """Every perfect matching in order of cost, by Murty's algorithm."""
    queue: list[tuple[int, list[Pair], Costs]] = []

    def add_cheapest_of(allowed: Costs) -> None:
        ceiling = 1 + max(allowed.values(), default=0)
        pairs = heaviest_matching(size, ((*two, ceiling - cost) for two, cost in allowed.items()))
        if 2 * len(pairs) == size:
            heapq.heappush(queue, (sum(allowed[two] for two in pairs), pairs, allowed))

    add_cheapest_of(costs)
    while queue:
        _, pairs, allowed = heapq.heappop(queue)
        yield pairs
        # Any other matching keeps some of these pairs from the start, and lacks the next one.
        for pair in pairs:
            add_cheapest_of({two: cost for two, cost in allowed.items() if two != pair})
            rivals = {two for two in allowed if two != pair and set(two) & set(pair)}
            allowed = {two: cost for two, cost in allowed.items() if two not in rivals}


def _rounds_reached(size: int, edges: Collection[Pair], wanted: int, lots: random.Random) -> int:
    """Draw rounds at random until there are enough or none is left, and count them."""
    left = set(edges)
    for reached in range(wanted):
        pairs = heaviest_matching(size, ((*two, lots.randint(1, size)) for two in sorted(left)))
        if 2 * len(pairs) < size:
            return reached
        left.difference_update(pairs)
    return wanted
