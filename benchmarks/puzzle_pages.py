"""The CPU time of puzzle pages beside a table's, in one process on a throw-away database.

python -m benchmarks.puzzle_pages
"""

import os
import time
from collections import defaultdict
from random import Random
from statistics import fmean, median

import django
from django.core.management import call_command
from django.test import Client

ROUNDS, WARM_UP = 330, 50
MOVES_MADE = 3


def main() -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TREEHOUSE_RATE_LIMITS="off")
    django.setup()
    call_command("migrate", verbosity=0)
    from games import play, solver
    from games.models import Game, Player
    from games.puzzles.models import Attempt

    solver.prepare()
    rng = Random(1)
    client, seconds = Client(SERVER_NAME="localhost"), defaultdict(list)

    def measure(name: str, path: str) -> None:
        start = time.thread_time()
        assert client.get(path).status_code == 200
        seconds[name].append(time.thread_time() - start)

    def played_into(url: str) -> bool:
        """Make a few moves, so that the position is as new to this process as a puzzle's is."""
        game = Game.objects.find(url.split("/")[2])
        for _ in range(MOVES_MADE):
            if game.roll:
                move = rng.choice(game.position.moves(game.roll))
                game = play.move(game.public_id, game.creator, str(move), game.turn)
        return not game.finished

    for number in range(1, ROUNDS + 1):
        game = {"name": "Red", "players": 2, "rules": "basic", "bots": "easy"}
        url = client.post("/games/new/", game)["Location"]
        measure("a table at the start", url)
        if played_into(url):
            measure("a table in the middle of a game", url)
        measure("today's puzzle", "/puzzles/daily/")
        # A new rating each time, from 900 to 1900, so that the puzzle has to be searched for.
        Attempt.objects.create(
            player=Player.objects.get(),
            puzzle=str(number),
            solved=True,
            number=number,
            rating_after=900 + number % 11 * 100,
        )
        measure("a new puzzle in the trainer", "/puzzles/")
        measure("the same one again", "/puzzles/")
    print("| page | median | mean |")
    for name, times in seconds.items():
        warm = times[WARM_UP:]
        print(f"| {name} | {median(warm) * 1e3:.1f} ms | {fmean(warm) * 1e3:.1f} ms |")


if __name__ == "__main__":
    main()
