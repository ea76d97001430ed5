"""How soon a move reaches the other player, and what idle event streams cost.

Run `python -m benchmarks.streams`, or `.ci/postgres python -m benchmarks.streams`. It starts its
own servers on loopback, and exits 1 if a target is missed.
"""

import random
import resource
import socket
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from games.rules import RuleSet
from tests.servers import Server, postgres_url, wait_for
from tests.site.browsers import Browser, Match

MOVES = 300
IDLE_STREAMS = 2000
TARGET_MS, TARGET_MB = 50, 100


class Footprint(NamedTuple):
    megabytes: float
    threads: int
    connections: int

    @classmethod
    def of(cls, server: Server) -> "Footprint":
        assert server.process
        parent = psutil.Process(server.process.pid)
        processes = [parent, *parent.children(recursive=True)]
        return cls(
            sum(process.memory_full_info().pss for process in processes) / 1e6,
            sum(process.num_threads() for process in processes),
            sum(map(_database_connections, processes)),
        )

    def __str__(self) -> str:
        return (
            f"{self.megabytes:.0f} MB, {self.threads} threads, "
            f"{self.connections} database connections"
        )


def _database_connections(process: psutil.Process) -> int:
    if port := urlsplit(postgres_url()).port:
        return sum(bool(c.raddr) and c.raddr[1:] == (port,) for c in process.net_connections())
    return sum(file.path.endswith(".sqlite3") for file in process.open_files())


def open_stream(server: Server, game: str) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    stream.sendall(f"GET {game}events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    await_event(stream)
    return stream


def await_event(stream: socket.socket) -> float:
    while b"data:" not in (chunk := stream.recv(4096)):
        if not chunk:
            raise ConnectionError("The stream ended.")
    return time.perf_counter()


def delays(server: Server) -> tuple[float, float]:
    """Return the 95th percentiles, in ms after a move's answer, of the event and the new table."""
    chance = random.Random(1)
    events: list[float] = []
    tables: list[float] = []

    def follow(stream: socket.socket, other: Browser, game: str) -> tuple[float, float]:
        heard = await_event(stream)
        other.get(game).raise_for_status()
        return heard, time.perf_counter()

    with ThreadPoolExecutor(1) as other_player:
        while len(events) < MOVES:
            match = Match.start(server.url)
            with open_stream(server, match.path) as stream:
                for _ in range(20):
                    mover, table = match.mover()
                    if not table.moves:
                        break
                    (other,) = set(match.browsers) - {mover}
                    following = other_player.submit(follow, stream, other, match.path)
                    answer = mover.move(match.path, chance.choice(table.moves), table.turn)
                    answered = time.perf_counter()
                    assert answer.is_redirect
                    heard, shown = following.result()
                    events.append(1000 * (heard - answered))
                    tables.append(1000 * (shown - answered))
    return statistics.quantiles(events, n=20)[-1], statistics.quantiles(tables, n=20)[-1]


def wait_for_solver(server: Server) -> None:
    wait_for(lambda: len(list(server.data_dir.glob("solver/*.table"))) == len(RuleSet), 300)
    time.sleep(2)  # The process that built them is leaving.


def measure(server: Server) -> bool:
    wait_for_solver(server)
    print(f"  just started: {Footprint.of(server)}")
    host = Browser(server.url)
    games = [host.create() for _ in range(IDLE_STREAMS // 2)]
    before = Footprint.of(server)
    print(f"  with {len(games)} games: {before}")
    with ExitStack() as idle:
        for game in games * 2:
            idle.enter_context(open_stream(server, game))
        event, table = delays(server)
        after = Footprint.of(server)
    cost = after.megabytes - before.megabytes
    print(f"  with {IDLE_STREAMS} idle streams: {after}")
    print(f"  the streams cost {cost:.0f} MB (target: under {TARGET_MB})")
    print(f"  answer to event, 95th percentile: {event:.1f} ms (target: within {TARGET_MS})")
    print(f"  answer to the other player's new page, 95th percentile: {table:.1f} ms")
    return cost < TARGET_MB and event <= TARGET_MS


def main() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * IDLE_STREAMS), hard))
    met = []
    for workers in ("1", "2"):
        print(f"{'PostgreSQL' if postgres_url() else 'SQLite'}, TREEHOUSE_WORKERS={workers}")
        env = {"TREEHOUSE_WORKERS": workers, "TREEHOUSE_RATE_LIMITS": "off"}
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data"), env) as server:
            met.append(measure(server))
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
