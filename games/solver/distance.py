"""How many actions apart two trios are, given any rolls one likes."""

from functools import cache

from games.rules import ALL_TRIOS, Action, Move, RuleSet, Target, Trio, ways
from games.solver.symmetry import NUMBER, RELABEL


def distance(rules: RuleSet, start: Trio, goal: Trio) -> int:
    # Asking the rules about 19 trios, not 204, keeps even the first call of a process quick.
    relabel = RELABEL[NUMBER[start]]
    return _distances(rules, relabel[NUMBER[start]])[relabel[NUMBER[goal]]]


def shortest_way(rules: RuleSet, start: Trio, goal: Trio) -> tuple[Move, ...]:
    """One of the shortest lines of moves on a player's own trio. Always the same one."""
    if start == goal:
        return ()
    left = distance(rules, start, goal) - 1
    action, result = next(
        (action, way.result)
        for action in Action
        for way in ways(rules, action, start)
        if distance(rules, way.result, goal) == left
    )
    return (Move(action, Target.OWN, result), *shortest_way(rules, result, goal))


@cache
def _distances(rules: RuleSet, start: int) -> dict[int, int]:
    found: dict[int, int] = {}
    frontier, steps = {start}, 0
    while frontier:
        found |= dict.fromkeys(frontier, steps)
        frontier = set[int]().union(*(_results(rules, trio) for trio in frontier)) - found.keys()
        steps += 1
    return found


@cache
def _results(rules: RuleSet, trio: int) -> frozenset[int]:
    relabel = RELABEL[trio]
    if relabel[trio] != trio:
        return frozenset(map(relabel.index, _results(rules, relabel[trio])))
    return frozenset(
        NUMBER[way.result] for action in Action for way in ways(rules, action, ALL_TRIOS[trio])
    )
