"""A real server whose disk fills, or whose moves queue, with 10-second clocks running.

`make faults` sets OUTAGE_SECONDS=45. As root on Linux, it then fills a real small disk.
"""

import os
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.servers import Server, postgres_url, wait_for
from tests.site.browsers import Browser, Match

OUTAGE_SECONDS = int(os.environ.get("OUTAGE_SECONDS", "0"))
CLOCK = 10
REFUSE_MOVES = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON games_move EXECUTE FUNCTION no_room();
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It limits other processes.")


def timed_match(site):
    ada, bob = Browser(site.url, "Ada"), Browser(site.url, "Bob")
    path = ada.create(clock=CLOCK)
    bob.join(path)
    return Match(path, (ada, bob))


def processes(site):
    return psutil.Process(site.process.pid).children()


@contextmanager
def refusing_moves(site):
    """As a full disk does: PostgreSQL can still update the heartbeat, and SQLite writes nothing."""
    if postgres_url():
        import psycopg

        with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(REFUSE_MOVES)
            yield
            connection.execute("DROP FUNCTION no_room CASCADE")
    else:
        limits = {child: child.rlimit(resource.RLIMIT_FSIZE) for child in processes(site)}
        for child, (_, hard) in limits.items():
            child.rlimit(resource.RLIMIT_FSIZE, (site.log_file.stat().st_size + 4000, hard))
        yield
        for child, limit in limits.items():
            child.rlimit(resource.RLIMIT_FSIZE, limit)


def play_through(outage, site, games, seconds):
    matches = [timed_match(site) for _ in range(games)]
    turns = [match.mover() for match in matches]
    began = time.monotonic()
    with outage:
        for match, (browser, table) in zip(matches[::2], turns[::2], strict=True):
            assert browser.move(match.path, table.moves[0], 0).status_code == 503
        assert Browser(site.url).get("/healthz").status_code == 503
        time.sleep(max(0, began + seconds - time.monotonic()))  # until every clock has run out
    wait_for(lambda: Browser(site.url).get("/healthz").status_code == 200)
    assert ["TIMEOUT" in match.record() for match in matches] == [False] * games
    assert "Traceback" not in site.log
    assert len(site.log.splitlines()) < 15, site.log
    return matches


def test_no_game_is_lost_on_time_while_moves_cannot_be_stored(tmp_path):
    with Server(tmp_path / "data") as site:
        games, seconds = (20, OUTAGE_SECONDS) if OUTAGE_SECONDS else (2, CLOCK + 1)
        play_through(refusing_moves(site), site, games, seconds)[0].move()


@pytest.mark.skipif(not OUTAGE_SECONDS or os.geteuid(), reason="`make faults` runs it, as root.")
def test_the_same_on_a_sqlite_disk_that_is_really_full(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()

    @contextmanager
    def full():
        subprocess.run(["cp", "/dev/zero", disk / "filler"], capture_output=True, check=False)
        # The write-ahead log can still use the rest of its last block.
        wait_for(lambda: Browser(site.url).get("/healthz").status_code == 503)
        yield
        (disk / "filler").unlink()

    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk], check=True)
    server = Server(disk / "data", {"DATABASE_URL": ""})
    server.log_file = tmp_path / "log"
    try:
        with server as site:
            play_through(full(), site, 20, OUTAGE_SECONDS)
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_move_that_came_in_time_stands_however_long_it_waits(tmp_path):
    with (
        Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "1"}) as site,
        ThreadPoolExecutor() as pool,
    ):
        web = next(
            p for p in processes(site) if any(c.status == "LISTEN" for c in p.net_connections())
        )
        began, match = time.monotonic(), timed_match(site)
        browser, table = match.mover()
        web.send_signal(signal.SIGSTOP)
        try:
            answer = pool.submit(browser.move, match.path, table.moves[0], 0)
            time.sleep(max(0, began + CLOCK + 2 - time.monotonic()))  # until after the deadline
        finally:
            web.send_signal(signal.SIGCONT)
        assert answer.result().is_redirect
        assert "TIMEOUT" not in match.record()
