"""The baseline for benchmarks/solver.py: value iteration in plain whole-array NumPy.

It shares only the rules and the numbering of trios with games.solver, so it checks it too.
"""

import numpy as np
from numpy.typing import NDArray

from games.rules import ALL_TRIOS, Action, RuleSet, ways
from games.solver.symmetry import CLASS, FIRSTS, NUMBER, RELABEL, TRIOS


def solve_plainly(rules: RuleSet, tolerance: float) -> tuple[NDArray[np.float64], int]:
    """Return the chances by [class of the House, roller, opponent], and the sweeps taken."""
    results = {
        action: [sorted({NUMBER[w.result] for w in ways(rules, action, t)}) for t in ALL_TRIOS]
        for action in Action
    }
    houses = np.arange(len(FIRSTS))
    chance = np.full((len(FIRSTS), TRIOS, TRIOS), 0.5)
    sweeps, change = 0, 1.0
    while change > tolerance:
        # The chance of the player who has just moved, by [House, that player, opponent].
        moved = np.ascontiguousarray(1 - chance.transpose(0, 2, 1))
        total, faces, wild = np.zeros_like(chance), np.ones_like(chance), np.zeros_like(chance)
        for action in Action:
            on_own, on_house = np.zeros_like(chance), np.zeros_like(chance)
            for trio, reached in enumerate(results[action]):
                if reached:
                    on_own[:, trio] = moved[:, reached].max(axis=1)
            for house, first in enumerate(FIRSTS):
                for result in results[action][first]:
                    after = moved[CLASS[result]][RELABEL[result]][:, RELABEL[result]]
                    np.maximum(on_house[house], after, out=on_house[house])
            own_can = np.array([bool(reached) for reached in results[action]])[None, :, None]
            house_can = np.array([bool(results[action][t]) for t in FIRSTS])[:, None, None]
            total += np.where(own_can, on_own, np.maximum(on_house, moved) * house_can)
            faces += own_can | house_can
            if rules is RuleSet.PUBLISHER:
                wild = np.maximum(wild, np.maximum(on_own, on_house))
            else:
                wild = np.maximum(wild, np.where(own_can, on_own, on_house))
        updated = (total + wild) / faces
        updated[houses, FIRSTS, :] = 1
        updated[houses, :, FIRSTS] = 0
        change = float(np.abs(updated - chance).max())
        chance = updated
        sweeps += 1
    return chance, sweeps
