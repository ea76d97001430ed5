"""How often a result, and how often the skill figure, names the better of two bots.

python -m benchmarks.skill [GAMES] [MATCHES]
"""

import argparse
import math
import statistics
from collections.abc import Sequence
from random import Random

from games import scoring
from games.bots import Level, choose
from games.review import TIE, Entry, review
from games.rules import MAX_TURNS, Face, Position, RuleSet
from games.solver import prepare, solved_table

FACES = tuple(Face)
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


def wins_match(rules: RuleSet, line_up: Sequence[Level], first_to: int, rng: Random) -> bool:
    """Whether the first bot wins alone."""
    score = scoring.Score((0, 0))
    while score.winners is None:
        _entries, last = play(rules, line_up, rng)
        score = scoring.after_game(score.wins, first_to, last.winners, ())
    return score.winners == (1,)


def share(outcomes: Sequence[bool]) -> str:
    margin = 1.96 * statistics.stdev(map(float, outcomes)) / math.sqrt(len(outcomes))
    return f"{100 * statistics.fmean(outcomes):.1f} ± {100 * margin:.1f}%"


def compare(rules: RuleSet, line_up: Sequence[Level], games: int, matches: int) -> dict[str, str]:
    rng, table = Random(0), solved_table(rules)
    played = [play(rules, line_up, rng) for _ in range(games)]
    leads = [review(table, each[0].position, each).skill(1) - 0.5 for each, _last in played]
    return {
        "one game's result": share([last.winners == (1,) for _entries, last in played]),
        **{
            f"a match to {n}": share([wins_match(rules, line_up, n, rng) for _ in range(matches)])
            for n in LENGTHS
        },
        "one game's skill figure": share([lead > TIE for lead in leads]),
        "(it is level)": share([abs(lead) <= TIE for lead in leads]),
        "(it names the weaker)": share([lead < -TIE for lead in leads]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=3000)
    parser.add_argument("matches", type=int, nargs="?", default=3000, help="of each length")
    sizes = parser.parse_args()
    prepare()
    line_ups = ((Level.PERFECT, Level.MEDIUM), (Level.MEDIUM, Level.EASY))
    columns = [compare(RuleSet.BASIC, each, sizes.games, sizes.matches) for each in line_ups]
    print("| names the stronger bot |", " | ".join(f"{a} against {b}" for a, b in line_ups), "|")
    for measure in columns[0]:
        print(f"| {measure} |", " | ".join(column[measure] for column in columns), "|")


if __name__ == "__main__":
    main()
