"""Time bots' moves as a request pays for them: choosing, storing, and rolling for the next seat.

python -m benchmarks.bots_in_play
"""

import os
import tempfile
import time
from collections import defaultdict
from random import Random
from unittest import mock

import django
from django.core.management import call_command

from games.bots import Level
from games.rules import RuleSet
from games.solver import prepare

GAMES = 40


def measure() -> dict[str, list[tuple[float, float]]]:
    """For each line-up, the wall and CPU seconds a move of every run of bots' moves."""
    from games import play
    from games.models import Game, Player
    from games.play import progress

    times = defaultdict(list)
    let_bots_move = progress.let_bots_move

    def timed(game: Game) -> None:
        turn, wall, cpu = game.turn, time.perf_counter(), time.thread_time()
        let_bots_move(game)
        if moves := game.turn - turn:
            each = (time.perf_counter() - wall) / moves, (time.thread_time() - cpu) / moves
            times[f"{game.seat(2).bot}, {game.players} players"].append(each)

    player, rng = Player.objects.create(), Random(0)
    setups = [
        play.Setup(players=players, rules=rules, bots=[level] * (players - 1))
        for level in Level
        for players in (2, 4)
        for rules in RuleSet
    ]
    with mock.patch.object(progress, "let_bots_move", timed):
        for setup in setups * GAMES:
            game = play.create(player, "Red", setup)
            while game.roll:
                move = rng.choice(game.position.moves(game.roll))
                game = play.move(game.public_id, player, str(move), game.turn)
    return times


def summary(seconds: list[float]) -> str:
    ms = sorted(1000 * each for each in seconds)
    return f"median {ms[len(ms) // 2]:.1f}, 99% {ms[len(ms) * 99 // 100]:.1f}, most {ms[-1]:.0f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ["DJANGO_SETTINGS_MODULE"] = "treehouse_site.settings"
        os.environ.update(TREEHOUSE_DATA_DIR=folder, TREEHOUSE_RATE_LIMITS="off")
        django.setup()
        call_command("migrate", verbosity=0)
        prepare()
        for line_up, times in measure().items():
            wall, cpu = map(list, zip(*times, strict=True))
            print(f"{line_up}: wall {summary(wall)}; CPU {summary(cpu)}")


if __name__ == "__main__":
    main()
