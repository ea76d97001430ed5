"""Pages and moves a second, against a bare Django view in the same run: `make bench`.

It starts its own servers on loopback, and exits 1 if a target is missed. docs/performance.md
gives the method. With the argument `quick` it leaves out the large database and the idle streams.
"""

import json
import os
import resource
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.load import Request, rate
from benchmarks.release import check_out_release
from benchmarks.streams import Footprint, open_stream
from tests import postgres
from tests.servers import CHECKOUT, Server, accepts, free_port, wait_for

ROUNDS = int(os.environ.get("ROUNDS", "9"))
PAGES, MOVES, HISTORY_PAGES, BARE_PAGES = 1000, 800, 400, 3000
IDLE_STREAMS = 10_000
MEMORY_MB = 200

# What is compared, the two measurements, and the least ratio that meets the target, if any.
TARGETS = [
    ("table page / baseline", "pages", "baseline", 1 / 3),
    ("the same, logged in", "pages, logged in", "baseline", 0),
    ("moves / baseline", "moves", "baseline", 1 / 5),
    ("table page / release 1.0", "pages", "pages, release 1.0", 0.9),
    ("moves / release 1.0", "moves", "moves, release 1.0", 0.9),
    ("table page, 100,000 / 10,000 games", "pages, 100,000 games", "pages", 0.9),
    ("moves, 100,000 / 10,000 games", "moves, 100,000 games", "moves", 0.9),
    ("history page / table page", "history of 50", "pages", 0.5),
    ("history, 5,000 / 50 games", "history of 5,000", "history of 50", 0.7),
    ("moves, 10,000 idle streams / none", "moves, idle streams", "moves", 0.8),
]


Measures = dict[str, Callable[[], float]]


class Site(Server):
    """A server with games stored, and with more in play."""

    def __init__(
        self,
        data_dir: Path,
        games: int,
        workers: int = 1,
        database: str = "",
        checkout: Path = CHECKOUT,
    ) -> None:
        variables = {"TREEHOUSE_WORKERS": str(workers), "DATABASE_URL": database}
        super().__init__(data_dir, variables | {"PYTHONPATH": str(checkout)})
        self.checkout = checkout
        data_dir.mkdir()
        self.stored = self._stock("store", games)

    def pages(self, whose: str = "pages") -> float:
        # New games each time, each fetched a few times, as its players and their tabs would.
        tables = [[Request(*each)] for each in self._stock(whose, PAGES // 10)]
        return rate(self.port, tables * 10)

    def moves(self) -> float:
        games = self._stock("moves", MOVES)
        return rate(self.port, [[Request(*each) for each in game] for game in games])

    def history(self, which: int) -> float:
        return rate(self.port, [[Request(*self.stored["histories"][which])]] * HISTORY_PAGES)

    def _stock(self, what: str, count: int) -> Any:
        command = [sys.executable, "-m", "benchmarks.stock", what, str(count)]
        return json.loads(subprocess.check_output(command, env=self.env, cwd=self.checkout))


@contextmanager
def baseline() -> Iterator[Callable[[], float]]:
    port = free_port()
    options = ["--interface=asginl", "--workers=1", f"--port={port}", "--log-level=error"]
    command = [sys.executable, "-m", "granian", *options, "benchmarks.baseline:application"]

    with subprocess.Popen(command, cwd=CHECKOUT) as server:
        try:
            wait_for(partial(accepts, port))
            yield partial(rate, port, [[Request("/")]] * BARE_PAGES)
        finally:
            server.terminate()


def in_rounds(measures: Measures, rounds: int) -> dict[str, list[float]]:
    """One of each after the other, so that the machine's moods touch all alike."""
    rates = defaultdict(list)
    for number in range(rounds + 1):
        for name, measure in measures.items():
            found = measure()
            if number:  # The first round only warms up.
                rates[name].append(found)
    for name, all_found in rates.items():
        spread = f"{min(all_found):.0f} to {max(all_found):.0f}"
        print(f"{name:40}{median(all_found):6.0f} a second ({spread})", flush=True)
    return rates


def is_open(stream: socket.socket) -> bool:
    stream.setblocking(False)
    try:
        while stream.recv(4096):
            pass
    except BlockingIOError:
        return True
    return False


def verdict(what: str, figure: str, met: bool) -> bool:
    print(f"{what:40}{figure}{'' if met else '  MISSED'}", flush=True)
    return met


def small_measures(site: Site, released: Site, running: ExitStack) -> Measures:
    return {
        "pages, release 1.0": released.pages,
        "pages": site.pages,
        "baseline": running.enter_context(baseline()),
        "moves": site.moves,
        "moves, release 1.0": released.moves,
        "history of 50": partial(site.history, 0),
    }


def compared(rates: dict[str, list[float]]) -> list[bool]:
    met = []
    for what, ours, theirs, target in TARGETS:
        if ours in rates and theirs in rates:
            ratios = [a / b for a, b in zip(rates[ours], rates[theirs], strict=True)]
            figure = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
            figure += f", target {target:.2f}" if target else ""
            met.append(verdict(what, figure, median(ratios) >= target))
    return met


def against_targets(folder: Path) -> list[bool]:
    with ExitStack() as running:
        small = running.enter_context(Site(folder / "small", 10_000))
        large = running.enter_context(Site(folder / "large", 100_000))
        watched = running.enter_context(Site(folder / "watched", 10_000))
        released = running.enter_context(
            Site(folder / "released", 10_000, checkout=check_out_release(folder))
        )
        games = watched.stored["games"]
        streams = [
            running.enter_context(open_stream(watched, games[number % len(games)]))
            for number in range(IDLE_STREAMS)
        ]
        fresh = Footprint.of(small).megabytes
        measures: Measures = {
            **small_measures(small, released, running),
            "pages, logged in": partial(small.pages, "accounts"),
            "pages, 100,000 games": large.pages,
            "moves, 100,000 games": large.moves,
            "moves, idle streams": watched.moves,
            "history of 50": partial(large.history, 0),
            "history of 5,000": partial(large.history, 1),
        }
        rates = in_rounds(measures, ROUNDS)
        held = sum(map(is_open, streams))
        print(f"with {IDLE_STREAMS} streams: {Footprint.of(watched)}\n")
        # Libraries that the servers share would count for only a part of their size.
        large.stop()
        watched.stop()
        released.stop()
        used = Footprint.of(small).megabytes
    memory = f"{fresh:.0f} MB at first, {used:.0f} MB after all this (target {MEMORY_MB})"
    return [
        *compared(rates),
        verdict("idle streams held", str(held), held == IDLE_STREAMS),
        verdict("memory, idle, one web worker", memory, used < MEMORY_MB),
    ]


def beside_release(folder: Path) -> list[bool]:
    """Only the measures that need neither a large database nor idle streams."""
    with ExitStack() as running:
        site = running.enter_context(Site(folder / "small", 10_000))
        released = running.enter_context(
            Site(folder / "released", 10_000, checkout=check_out_release(folder))
        )
        return compared(in_rounds(small_measures(site, released, running), ROUNDS))


def other_set_ups(folder: Path) -> None:
    with ExitStack() as running:
        sites = {"SQLite, two workers": Site(folder / "two", 10_000, workers=2)}
        for workers, name in enumerate(("one worker", "two workers"), 1):
            if postgres.programs():
                url = running.enter_context(postgres.Cluster()).url
                sites[f"PostgreSQL, {name}"] = Site(folder / name, 10_000, workers, url)
        in_rounds({f"moves, {n}": running.enter_context(s).moves for n, s in sites.items()}, 3)
    if not postgres.programs():
        print("PostgreSQL is not installed, so it was not measured.")


def main() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, IDLE_STREAMS + 1000), hard))
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:] == ["quick"]:
            met = beside_release(Path(folder))
        else:
            met = against_targets(Path(folder))
            print()
            other_set_ups(Path(folder))
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
