"""SIGKILL at random moments, in the thick of play. Set KILLS=50 for the full test."""

import os
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import httpx

from tests.servers import TREEHOUSE, Server, wait_for
from tests.site.browsers import Match

KILLS = int(os.environ.get("KILLS", "3"))
TABLES = 8
LONGEST_GAME = 40


@dataclass
class Club:
    """Players who note each move that the server answered, and try again when it is away."""

    url: str
    matches: list[Match] = field(default_factory=list)
    answered: list[tuple[str, int, str]] = field(default_factory=list)
    cut_off: list[str] = field(default_factory=list)
    closing: threading.Event = field(default_factory=threading.Event)

    def play(self, chance):
        match = None
        while not self.closing.is_set():
            try:
                if not match:
                    match = Match.start(self.url)
                    self.matches.append(match)
                if not self.take_turn(match, chance):
                    match = None
            except httpx.TransportError:
                time.sleep(0.1)

    def take_turn(self, match, chance):
        browser, table = match.mover()
        if not table.moves or table.turn >= LONGEST_GAME:
            return False
        move = chance.choice(table.moves)
        try:
            answer = browser.move(match.path, move, table.turn)
        except httpx.TransportError:
            self.cut_off.append(match.path)
            raise
        assert answer.is_redirect, answer.text
        self.answered.append((match.path, table.turn + 1, move))
        return True


def test_no_answered_move_is_lost_however_the_server_is_killed(tmp_path):
    chance = random.Random(7)
    with Server(tmp_path / "data", {"TREEHOUSE_RATE_LIMITS": "off"}) as site:
        club = Club(site.url)
        with ThreadPoolExecutor(TABLES) as pool:
            tables = [pool.submit(club.play, random.Random(seed)) for seed in range(TABLES)]
            try:
                for _ in range(KILLS):
                    goal = len(club.answered) + chance.randint(5, 40)
                    wait_for(
                        lambda n=goal: len(club.answered) >= n or any(t.done() for t in tables)
                    )
                    time.sleep(chance.uniform(0, 0.1))
                    site.kill()
                    site.start()
            finally:
                club.closing.set()
        for table in tables:
            table.result()

        for match in club.matches:
            match.finish(chance, most_moves=1)
        records = {match.path: match.record() for match in club.matches}
        for game, number, move in club.answered:
            (line,) = (x for x in records[game].splitlines() if x.startswith(f"{number}. "))
            assert line.endswith(f": {move}")
        assert "Traceback" not in site.log

        (tmp_path / "records.txt").write_text("\n".join(records.values()))
        for command in (["verify", "records.txt"], ["audit"]):
            result = site.run(*command)
            assert result.returncode == 0, result.stdout + result.stderr
    print(
        f"{KILLS} kills, {len(club.matches)} games, {len(club.answered)} answered moves, "
        f"{len(club.cut_off)} moves cut off by a kill."
    )


def test_a_first_start_that_is_killed_half_way_is_finished_by_the_next(tmp_path):
    site = Server(tmp_path / "data", {"DATABASE_URL": ""})
    try:
        site.launch()
        log = site.data_dir / "treehouse.sqlite3-wal"
        wait_for(lambda: log.exists() and log.stat().st_size > 100_000)
        site.kill()
        Match.start(site.start().url).move()
    finally:
        site.close()


DIE_BEFORE_NOTING_A_MIGRATION = """
import os
from django.db.migrations.recorder import MigrationRecorder
from treehouse_site.cli import main
note = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda r, a, n: os._exit(9) if a == "auth" else note(r, a, n)
main()
"""


def test_a_kill_between_making_a_migration_and_noting_it_does_no_harm(tmp_path):
    server = Server(
        tmp_path / "data", command=[sys.executable, "-c", DIE_BEFORE_NOTING_A_MIGRATION]
    )
    assert server.run().returncode == 9
    server.command = TREEHOUSE
    with server:
        assert server.listening()
