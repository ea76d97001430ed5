"""Try the test for a rate of best moves that is beyond belief on seeded careers of bots.

python -m benchmarks.best_moves [CAREERS] [GAMES]

Each career is so many two-player games against the medium bot. The test is applied after every
game, as on the site, and a career counts as shown if it is ever beyond belief.
"""

import argparse
import statistics
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.bots import Level, choose
from games.fairplay.choices import LATEST_CHOICES, found_best, is_beyond_belief
from games.rules import Face, Position, RuleSet
from games.solver import solved_table

FACES = tuple(Face)


class Contestant(NamedTuple):
    name: str
    level: Level
    # The share of turns on which it asks the solver instead.
    asks: float = 0


CONTESTANTS = (
    *(Contestant(level.value, level) for level in Level),
    *(Contestant(f"medium, asking on {n}% of turns", Level.MEDIUM, n / 100) for n in (50, 65, 90)),
)


def outcomes_of_game(contestant: Contestant, rules: RuleSet, rng: Random) -> Iterator[bool]:
    table, die = solved_table(rules), iter(lambda: rng.choice(FACES), None)
    position = Position.opening(rules, 2, first=rng.choice((1, 2)))
    while not position.winners:
        roll, is_measured = position.roll(die)[-1], position.to_move == 1
        level = Level.MEDIUM
        if is_measured:
            level = Level.PERFECT if rng.random() < contestant.asks else contestant.level
        move = choose(level, position, roll, rng)
        if is_measured and (outcome := found_best(table, position, roll, move)) is not None:
            yield outcome
        position = position.play(roll, move)


def career(contestant: Contestant, games: int, seed: int) -> tuple[list[bool], int | None]:
    """All its outcomes, and after how many games it was first shown. Rule sets alternate."""
    rng, rules = Random(seed), list(RuleSet)[seed % 2]
    outcomes, shown_after = list[bool](), None
    for played in range(1, games + 1):
        outcomes += outcomes_of_game(contestant, rules, rng)
        latest = outcomes[-LATEST_CHOICES:]
        if shown_after is None and is_beyond_belief(sum(latest), len(latest)):
            shown_after = played
    return outcomes, shown_after


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("careers", type=int, nargs="?", default=30)
    parser.add_argument("games", type=int, nargs="?", default=200, help="in each career")
    given = parser.parse_args()
    print("| player | choices a game | best moves | careers shown | after games, median |")
    for contestant in CONTESTANTS:
        careers = [career(contestant, given.games, seed) for seed in range(given.careers)]
        outcomes = [each for found, _shown in careers for each in found]
        shown = [games for _found, games in careers if games]
        print(
            f"| {contestant.name} | {len(outcomes) / given.careers / given.games:.1f}",
            f"{statistics.fmean(outcomes):.0%}",
            f"{len(shown)} of {given.careers}",
            f"{statistics.median(shown):.0f} |" if shown else "|",
            sep=" | ",
            flush=True,
        )


if __name__ == "__main__":
    main()
