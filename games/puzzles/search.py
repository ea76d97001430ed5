"""A turn on trios as numbers, so that a search takes about a millisecond. No Django.

A test holds `results` equal to the results of `games.rules.legal_moves`.
"""

from functools import cache
from itertools import product

from games.rules import ALL_TRIOS, Action, Face, RuleSet, ways
from games.solver.distance import distance
from games.solver.symmetry import NUMBER

# A player's own trio and the House, as indexes of `ALL_TRIOS`.
Rows = tuple[int, int]

_ALL_ACTIONS = tuple(Action)


def results(rules: RuleSet, roll: Face, rows: Rows) -> list[Rows]:
    """The different results of a roll, in an order that depends only on their notation."""
    own, house = rows
    if roll is Face.WILD:
        on_house = _wild_on_house(rules, own)
        return [(changed, house) for changed in _reach(rules, _ALL_ACTIONS, own)] + [
            (own, changed) for changed in _reach(rules, on_house, house)
        ]
    if on_own := _reach(rules, (roll,), own):
        return [(changed, house) for changed in on_own]
    changes = _reach(rules, (roll,), house)
    return [(own, changed) for changed in (*changes, house)] if changes else []


def winning_result(rules: RuleSet, roll: Face, rows: Rows) -> Rows | None:
    """The result of a roll, other than WILD, that matches the House."""
    own, house = rows
    if on_own := _reach(rules, (roll,), own):
        return (house, house) if house in on_own else None
    return (own, own) if own in _reach(rules, (roll,), house) else None


@cache
def one_roll_from_a_match(rules: RuleSet) -> list[bytearray]:
    """By own trio and House: whether some roll has a `winning_result`."""
    near = [bytearray(len(ALL_TRIOS)) for _own in ALL_TRIOS]
    for action, trio in product(Action, range(len(ALL_TRIOS))):
        for changed in _reach(rules, (action,), trio):
            near[trio][changed] = True
            if not _reach(rules, (action,), changed):
                near[changed][trio] = True
    return near


def steps_left(rules: RuleSet, offered: list[Rows]) -> list[int]:
    """For each result, the fewest actions from the player's trio to the House."""
    return [_distances_from(rules, own)[house] for own, house in offered]


@cache
def _reach(rules: RuleSet, actions: tuple[str, ...], trio: int) -> tuple[int, ...]:
    found = {way.result for name in actions for way in ways(rules, Action(name), ALL_TRIOS[trio])}
    return tuple(NUMBER[result] for result in sorted(found, key=str))


@cache
def _wild_on_house(rules: RuleSet, own: int) -> tuple[Action, ...]:
    free = rules is RuleSet.PUBLISHER
    return tuple(action for action in Action if free or not _reach(rules, (action,), own))


@cache
def _distances_from(rules: RuleSet, trio: int) -> bytes:
    return bytes(distance(rules, ALL_TRIOS[trio], goal) for goal in ALL_TRIOS)
