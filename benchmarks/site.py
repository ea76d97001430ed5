"""Pages and moves a second, against release 1.1 and at a larger size, in the same run.

It starts its own servers on loopback, and exits 1 if a target is missed. docs/performance.md
gives the method.
"""

import argparse
import json
import resource
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.load import Request, rate
from benchmarks.release import check_out_release
from benchmarks.streams import Footprint, open_stream
from tests import postgres
from tests.servers import CHECKOUT, Server

PAGES, MOVES, HISTORY_PAGES = 1000, 800, 400
IDLE_STREAMS = 10_000

# What is compared, the two measurements, and the least ratio that meets the target, if any.
TARGETS = [
    ("table page / release 1.1", "pages", "pages, release 1.1", 0.85),
    ("moves / release 1.1", "moves", "moves, release 1.1", 0),
    ("table page, logged in / guest", "pages, logged in", "pages", 0),
    ("table page, 100,000 / 10,000 games", "pages, 100,000 games", "pages", 0.9),
    ("moves, 100,000 / 10,000 games", "moves, 100,000 games", "moves", 0.9),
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
        if games:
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


def compared(rates: dict[str, list[float]]) -> list[bool]:
    met = []
    for what, ours, theirs, target in TARGETS:
        if ours in rates and theirs in rates:
            ratios = [a / b for a, b in zip(rates[ours], rates[theirs], strict=True)]
            figure = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
            figure += f", target {target:.2f}" if target else ""
            met.append(verdict(what, figure, median(ratios) >= target))
    return met


def against_targets(folder: Path, rounds: int) -> list[bool]:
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
        measures: Measures = {
            "pages, release 1.1": released.pages,
            "pages": small.pages,
            "moves": small.moves,
            "moves, release 1.1": released.moves,
            "pages, logged in": partial(small.pages, "accounts"),
            "pages, 100,000 games": large.pages,
            "moves, 100,000 games": large.moves,
            "moves, idle streams": watched.moves,
            "history of 50": partial(large.history, 0),
            "history of 5,000": partial(large.history, 1),
        }
        rates = in_rounds(measures, rounds)
        held = sum(map(is_open, streams))
        print(f"with {IDLE_STREAMS} streams: {Footprint.of(watched)}\n")
    return [*compared(rates), verdict("idle streams held", str(held), held == IDLE_STREAMS)]


def table_page(folder: Path, rounds: int) -> list[bool]:
    """With no stored games, which take most of the time to set up."""
    with (
        Site(folder / "site", 0) as site,
        Site(folder / "released", 0, checkout=check_out_release(folder)) as released,
    ):
        measures: Measures = {"pages, release 1.1": released.pages, "pages": site.pages}
        return compared(in_rounds(measures, rounds))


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--page-only", action="store_true", help="the table page, and no more")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, IDLE_STREAMS + 1000), hard))
    with tempfile.TemporaryDirectory() as folder:
        if options.page_only:
            met = table_page(Path(folder), options.rounds)
        else:
            met = against_targets(Path(folder), options.rounds)
            print()
            other_set_ups(Path(folder))
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
