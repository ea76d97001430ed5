"""How often a result, and how often the skill figure, names the perfect bot over the medium one.

python -m benchmarks.skill [REVIEWED] [PLAYED]
"""

import argparse
import math
import statistics
from collections.abc import Iterable, Sequence
from random import Random

from games import scoring
from games.bots import Level, choose
from games.review import TIE, Entry, review
from games.rules import MAX_TURNS, Face, Position, RuleSet
from games.solver import prepare, solved_table

FACES = tuple(Face)
RULES, LINE_UP = RuleSet.BASIC, (Level.PERFECT, Level.MEDIUM)
LENGTHS = (3, 5, 7)


def play(rules: RuleSet, line_up: Sequence[Level], rng: Random) -> tuple[list[Entry], Position]:
    """One game, in which the dice choose who begins: its entries, and its last position."""
    die = iter(lambda: rng.choice(FACES), None)
    position, entries = Position.opening(rules, 2, first=rng.choice((1, 2))), list[Entry]()
    while not position.winners and len(entries) < MAX_TURNS:
        roll = position.roll(die)[-1]
        move = choose(line_up[position.to_move - 1], position, roll, rng)
        entries.append(Entry(position, position.to_move, roll, move))
        position = position.play(roll, move)
    return entries, position


def matches_won(results: Iterable[tuple[int, ...]], first_to: int) -> list[bool]:
    """Cut a run of games into matches, and say of each whether the first bot won it alone."""
    won, score = [], scoring.Score((0, 0))
    for winners in results:
        score = scoring.after_game(score.wins, first_to, winners, ())
        if score.winners is not None:
            won.append(score.winners == (1,))
            score = scoring.Score((0, 0))
    return won


def report(measure: str, outcomes: Sequence[bool]) -> None:
    margin = 1.96 * statistics.stdev(map(float, outcomes)) / math.sqrt(len(outcomes))
    share = f"{100 * statistics.fmean(outcomes):.1f} ± {100 * margin:.1f}%"
    print(f"| {measure} | {share} | {len(outcomes):,} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviewed", type=int, nargs="?", default=3000, help="games, for skill")
    parser.add_argument("played", type=int, nargs="?", default=30_000, help="games, for results")
    sizes = parser.parse_args()
    prepare()
    rng, table = Random(0), solved_table(RULES)
    results = [play(RULES, LINE_UP, rng)[1].winners for _ in range(sizes.played)]
    report("the result of one game", matches_won(results, 1))
    for length in LENGTHS:
        report(f"the result of a match to {length}", matches_won(results, length))
    games = (play(RULES, LINE_UP, rng)[0] for _ in range(sizes.reviewed))
    leads = [review(table, entries[0].position, entries).skill(1) - 0.5 for entries in games]
    report("the skill figure of one game", [lead > TIE for lead in leads])
    report("(it is level)", [abs(lead) <= TIE for lead in leads])
    report("(it names the weaker)", [lead < -TIE for lead in leads])


if __name__ == "__main__":
    main()
