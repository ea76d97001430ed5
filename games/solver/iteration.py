"""Value iteration. docs/solver.md explains the layout, and why it is quick."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from games.rules import ALL_TRIOS, Action, RuleSet, ways
from games.solver.symmetry import CLASS, FIRSTS, NUMBER, RELABEL, TRIOS

Chances = NDArray[np.floating]

# Sweeps end when none changes a chance by more than this, which leaves each within 1e-9.
TOLERANCE = 1e-10
# Single precision halves the memory traffic, and is good for about this much.
ROUGH_TOLERANCE = 1e-6


def solve(rules: RuleSet) -> Chances:
    """The roller's chance in every state, by [class of the opponent, roller, House]."""
    turn = _Turn(rules)
    chances = np.full((len(FIRSTS), TRIOS, TRIOS), 0.5, np.float32)
    for precision, tolerance in (np.float32, ROUGH_TOLERANCE), (np.float64, TOLERANCE):
        chances = chances.astype(precision)
        while turn.sweep(chances) > tolerance:
            pass
    return chances


class _Turn:
    """The one-turn equation, for all states with one opponent at a time.

    A move never touches the opponent, so all that it can lead to lies in one 204 by 204 block,
    which fits in the processor's cache. An own move picks a row of it, a House move a column.
    """

    def __init__(self, rules: RuleSet) -> None:
        self.wild_is_free = rules is RuleSet.PUBLISHER
        results = [
            [sorted({NUMBER[way.result] for way in ways(rules, action, t)}) for t in ALL_TRIOS]
            for action in Action
        ]
        self.choices = [_by_count(of_action) for of_action in results]
        can = np.array([[bool(reached) for reached in of_action] for of_action in results])
        self.can = can
        self.stuck = [np.flatnonzero(~of_action) for of_action in can]
        # WILD always counts; a face that neither row can use is rolled again.
        self.faces = (1 + (can[:, :, None] | can[:, None, :]).sum(axis=0)).astype(np.float32)
        relabel, classes = np.array(RELABEL), np.array(CLASS)
        # For each block, by [own, House]: the state in which the opponent replies.
        self.replies = [
            (classes * TRIOS + relabel[:, opponent])[:, None] * TRIOS + relabel
            for opponent in FIRSTS
        ]

    def sweep(self, chances: Chances) -> float:
        """Update in place, so that each block builds on those before it. Return the top change."""
        change = 0.0
        for block, opponent, replies in zip(chances, FIRSTS, self.replies, strict=True):
            updated = self._before_rolling(1 - chances.take(replies))
            np.fill_diagonal(updated, 1)  # finished games: the opponent moved last, and wins a tie
            updated[:, opponent] = 0
            change = max(change, float(np.abs(updated - block).max()))
            block[:] = updated
        return change

    def _before_rolling(self, moved: Chances) -> Chances:
        """From the mover's chance after moving, to that before rolling. Both by [own, House]."""
        by_house = np.ascontiguousarray(moved.T)
        total, wild, wild_on_house = (np.zeros_like(moved) for _ in range(3))
        for choices, stuck, can in zip(self.choices, self.stuck, self.can, strict=True):
            best = _best(moved, choices)
            if self.wild_is_free:
                on_house = _best(by_house, choices)
                np.maximum(wild_on_house, on_house, out=wild_on_house)
                best[stuck] = on_house[:, stuck].T
            else:
                best[stuck] = _best(by_house.take(stuck, axis=1), choices).T
            np.maximum(wild, best, out=wild)
            best[stuck] = np.maximum(best[stuck], moved[stuck]) * can  # pass, or roll again
            total += best
        total += np.maximum(wild, wild_on_house.T)
        total /= self.faces
        return total


# Some trios, and for each of them a column of the results that an action offers.
_Choices = list[tuple[NDArray[np.intp], NDArray[np.intp]]]


def _by_count(results: list[list[int]]) -> _Choices:
    """Group the trios that have equally many results, so that no array needs padding."""
    groups = defaultdict(list)
    for trio, reached in enumerate(results):
        if reached:
            groups[len(reached)].append(trio)
    return [
        (np.array(trios), np.array([results[trio] for trio in trios]).T.copy())
        for trios in groups.values()
    ]


def _best(rows: Chances, choices: _Choices) -> Chances:
    """For each trio, the maximum over the rows that it can reach; 0 if it can reach none."""
    best = np.zeros_like(rows)
    for trios, reached in choices:
        best[trios] = rows.take(reached, axis=0).max(axis=0)
    return best
