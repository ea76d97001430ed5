"""The CPU time of puzzle pages beside a table's, in one process on a throw-away database.

python -m benchmarks.puzzle_pages
"""

import os
import time
from collections import defaultdict
from statistics import fmean, median

import django
from django.core.management import call_command
from django.test import Client

ROUNDS, WARM_UP = 330, 50


def main() -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TREEHOUSE_RATE_LIMITS="off")
    django.setup()
    call_command("migrate", verbosity=0)
    from games import solver
    from games.models import Player
    from games.puzzles.models import Attempt

    solver.prepare()
    client, seconds = Client(SERVER_NAME="localhost"), defaultdict(list)

    def measure(name: str, path: str) -> None:
        start = time.thread_time()
        assert client.get(path).status_code == 200
        seconds[name].append(time.thread_time() - start)

    for number in range(1, ROUNDS + 1):
        game = {"name": "Red", "players": 2, "rules": "basic", "bots": "easy"}
        measure("a table", client.post("/games/new/", game)["Location"])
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
