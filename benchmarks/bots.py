"""Play seeded matches between bots, with seats rotated, and time their moves.

python -m benchmarks.bots [GAMES]
"""

import argparse
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from games.bots import Level, choose
from games.rules import MAX_TURNS, Face, Position, RuleSet
from games.solver import prepare

EASY, MEDIUM, PERFECT = Level
# The first bot of each line-up is the one measured.
LINE_UPS = (
    (PERFECT, MEDIUM),
    (PERFECT, EASY),
    (MEDIUM, EASY),
    (PERFECT, MEDIUM, MEDIUM),
    (PERFECT, MEDIUM, MEDIUM, MEDIUM),
)
FACES = tuple(Face)

seconds: defaultdict[Level, list[float]] = defaultdict(list)


def share_of_win(rules: RuleSet, line_up: Sequence[Level], game: int) -> float:
    """Play one game. The seat that starts goes round with the game's number."""
    rng = Random(game)
    die = iter(lambda: rng.choice(FACES), None)
    position = Position.opening(rules, len(line_up), first=game % len(line_up) + 1)
    for _ in range(MAX_TURNS):
        level, roll = line_up[position.to_move - 1], position.roll(die)[-1]
        start = time.thread_time()
        move = choose(level, position, roll, rng)
        seconds[level].append(time.thread_time() - start)
        position = position.play(roll, move)
        if position.winners:
            return (1 in position.winners) / len(position.winners)
    return 0


def result(rules: RuleSet, line_up: Sequence[Level], games: int) -> str:
    shares = [share_of_win(rules, line_up, game) for game in range(games)]
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(games)
    return f"{100 * statistics.fmean(shares):.1f} ± {100 * margin:.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=20_004, help="for each figure")
    games = parser.parse_args().games
    prepare()
    print("| bot | against |", " | ".join(RuleSet), "|")
    for line_up in LINE_UPS:
        results = " | ".join(result(rules, line_up, games) for rules in RuleSet)
        print(f"| {line_up[0]} | {', '.join(line_up[1:])} | {results} |", flush=True)
    for level, times in seconds.items():
        times.sort()
        median, slow = times[len(times) // 2], times[len(times) * 999 // 1000]
        print(
            f"{level}: CPU a move: median {median * 1e3:.2f} ms,"
            f" 99.9% {slow * 1e3:.2f} ms, slowest {times[-1] * 1e3:.1f} ms"
        )


if __name__ == "__main__":
    main()
