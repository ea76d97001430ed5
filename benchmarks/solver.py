"""Time the solver against plain NumPy in one run, and check that the two agree.

python -m benchmarks.solver
"""

import resource
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from benchmarks.solver_plain import solve_plainly
from games.rules import RuleSet
from games.solver.iteration import TOLERANCE, solve
from games.solver.symmetry import FIRSTS, TRIOS, state

T = TypeVar("T")


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments)
    return result, time.perf_counter() - wall, time.process_time() - cpu


def main() -> None:
    # The solver goes first, so that the peak is its own.
    tuned = {rules: timed(solve, rules) for rules in RuleSet}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB")
    trios = range(TRIOS)
    in_plain_order = np.array([[[state(a, b, h) for b in trios] for a in trios] for h in FIRSTS])
    for rules, (chances, wall, cpu) in tuned.items():
        (plain, sweeps), plain_wall, plain_cpu = timed(solve_plainly, rules, TOLERANCE)
        print(
            f"{rules}: solver {wall:.1f} s ({cpu:.1f} s CPU),"
            f" plain {plain_wall:.1f} s ({plain_cpu:.1f} s CPU, {sweeps} sweeps),"
            f" {plain_wall / wall:.1f} times as fast ({plain_cpu / cpu:.1f} by CPU),"
            f" largest difference {np.abs(chances.take(in_plain_order) - plain).max():.1e}"
        )


if __name__ == "__main__":
    main()
