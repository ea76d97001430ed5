"""Show that harder puzzles are harder for the easy and medium bots.

python -m benchmarks.puzzles [PUZZLES]
"""

import argparse
from collections.abc import Sequence
from random import Random
from statistics import fmean

from games.bots import Level, choose
from games.puzzles.making import Proven, Wanted, make
from games.puzzles.puzzle import Kind
from games.puzzles.solving import LEVELS
from games.solver import solved_table

TRIES = 5
# Harder `best` puzzles hardly occur: a move that leads by so much is seldom so well hidden.
HARDEST_BEST = 5


def solves(bot: Level, proven: Proven, rng: Random) -> bool:
    position = proven.puzzle.position
    for roll, right in zip(proven.puzzle.rolls, proven.solution.moves, strict=True):
        chosen, position = position.after(choose(bot, position, roll, rng)), position.after(right)
        if chosen != position:
            return False
    return True


def share_solved(bot: Level, puzzles: Sequence[Proven]) -> float:
    rng = Random(0)
    return fmean(solves(bot, proven, rng) for proven in puzzles for _try in range(TRIES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=int, nargs="?", default=500, help="for each line")
    count, table = parser.parse_args().puzzles, solved_table("basic")
    print("| kind | level | rating | easy bot solves | medium bot solves |")
    for kind in Kind:
        for level in LEVELS[:HARDEST_BEST] if kind is Kind.BEST else LEVELS:
            puzzles = [make(Wanted(kind, level), f"{level} {n}", table) for n in range(count)]
            rating = fmean(proven.solution.rating for proven in puzzles)
            shares = (f"{share_solved(bot, puzzles):.1%}" for bot in (Level.EASY, Level.MEDIUM))
            print(f"| `{kind}` | {level} | {rating:.0f} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()
