"""The share of mistakes that each reason explains, in seeded games.

python -m benchmarks.reasons [GAMES]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from random import Random

from games.bots import Level, choose
from games.reasons import Reason, reason
from games.review import Entry, review_turn
from games.rules import Face, Position, RuleSet
from games.solver import solved_table

RANDOM = "random"
# Random games can last a thousand turns, and would outweigh the others.
TURNS_A_GAME = 60


def reasons_in_game(player: str, players: int, seed: int) -> Iterator[Reason]:
    rng, rules = Random(seed), list(RuleSet)[seed % 2]
    die = iter(lambda: rng.choice(list(Face)), None)
    table, position = solved_table(rules), Position.opening(rules, players)
    for number in range(1, TURNS_A_GAME + 1):
        roll = position.roll(die)[-1]
        if player == RANDOM:
            move = rng.choice(position.moves(roll))
        else:
            move = choose(player, position, roll, rng)
        turn = review_turn(table, number, Entry(position, position.to_move, roll, move))
        if found := reason(turn):
            yield found
        position = position.after(move)
        if position.winners:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=2000, help="for each line")
    games = parser.parse_args().games
    print("| player | players | mistakes |", " | ".join(Reason), "|")
    for player, players in [*((Level.MEDIUM, n) for n in (2, 3, 4)), (Level.EASY, 2), (RANDOM, 2)]:
        found = Counter(r for seed in range(games) for r in reasons_in_game(player, players, seed))
        shares = " | ".join(f"{found[each] / found.total():.1%}" for each in Reason)
        print(f"| {player} | {players} | {found.total()} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
