"""Which choices tell a solver from a person, and how many best moves are too many. No Django."""

from math import comb, fsum

from games.review import TIE
from games.rules import Face, Move, Position
from games.solver import Table, ranked
from games.solver.distance import distance

# The least chance that must hang on a choice.
MATTERS = 0.01
# The highest rate of best moves that a person is taken to keep up.
BELIEVABLE_RATE = 0.8
# How rarely such a person may do as well as an account that is shown to the owner.
DOUBT = 1e-4
ENOUGH_CHOICES, LATEST_CHOICES = 50, 200


def found_best(table: Table, position: Position, roll: Face, move: Move) -> bool | None:
    """Whether the move was a best one, or None if the choice does not count.

    It counts if heading straight for the House could go wrong: some move that gets nearest to the
    House gives away `MATTERS` or more. Anyone finds a win at once, or a plain shortest way.
    """
    seat = position.to_move
    worth = {option.move: option.chances[seat - 1] for option in ranked(table, position, roll)}
    best = max(worth.values())
    steps = {
        each: distance(position.rules, after.trio(seat), after.house)
        for each in worth
        if not (after := position.after(each)).winners
    }
    if best == 1 or not steps:
        return None
    fewest = min(steps.values())
    if all(best - worth[each] < MATTERS for each in steps if steps[each] == fewest):
        return None
    return best - worth[move] <= TIE


def is_beyond_belief(best: int, choices: int) -> bool:
    """A one-sided binomial test against `BELIEVABLE_RATE`."""
    as_well_or_better = fsum(
        comb(choices, hits) * BELIEVABLE_RATE**hits * (1 - BELIEVABLE_RATE) ** (choices - hits)
        for hits in range(best, choices + 1)
    )
    return choices >= ENOUGH_CHOICES and as_well_or_better < DOUBT
