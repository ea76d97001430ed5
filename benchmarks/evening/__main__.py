"""A busy evening, as players feel it: `python -m benchmarks.evening [capacity|watchers|heavy]`.

It starts its own servers on loopback, with default settings, and exits 1 if a target is missed.
docs/performance.md gives the method. It needs Linux, for its many loopback addresses.
"""

import asyncio
import gc
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.evening import heavy
from benchmarks.evening.browser import Browser
from benchmarks.evening.crowd import Crowd, Seen
from benchmarks.release import check_out_release
from benchmarks.site import verdict
from benchmarks.streams import wait_for_solver
from tests.servers import CHECKOUT, Server

IN_THE_LOBBY = 50
FEWEST_PLAYERS, MOST_PLAYERS = 30, 2000
# Once the 99th percentile is this slow, the crowd grows by less, to find the limit more exactly.
GROWTH, GROWTH_NEAR_THE_LIMIT, NEAR_THE_LIMIT_SECONDS = 1.25, 1.07, 0.3
SETTLE_SECONDS, MEASURE_SECONDS = 4, 15
QUIET_PLAYERS, WATCHERS = 100, 1000


@contextmanager
def site(checkout: Path = CHECKOUT) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), {"PYTHONPATH": str(checkout)}) as server,
    ):
        wait_for_solver(server)
        yield server


async def settled(crowd: Crowd, what: str) -> Seen:
    await asyncio.sleep(SETTLE_SECONDS)
    seen = await crowd.measure(MEASURE_SECONDS)
    print(f"  {what}: {seen}", flush=True)
    return seen


async def most_players(port: int) -> int:
    """The last step at which 99 moves in 100 were seen within a second."""
    held, players = 0, FEWEST_PLAYERS
    async with Crowd.on(port) as crowd:
        await crowd.fill_lobby(IN_THE_LOBBY)
        while players <= MOST_PLAYERS:
            await crowd.grow_to(players)
            worst = (await settled(crowd, f"{crowd.players} players")).percentile(99)
            if worst > 1:
                break
            growth = GROWTH if worst < NEAR_THE_LIMIT_SECONDS else GROWTH_NEAR_THE_LIMIT
            held, players = crowd.players, round(crowd.players * growth)
    return held


def capacity() -> list[bool]:
    held = []
    with tempfile.TemporaryDirectory() as folder:
        for name, code in [("Release 1.0", check_out_release(Path(folder))), ("Today", CHECKOUT)]:
            print(name)
            with site(code) as server:
                held.append(asyncio.run(most_players(server.port)))
    then, now = held
    figure = f"{now}, against {then} for release 1.0 (target 2.5 times)"
    return [verdict("players before seen passes 1 s", figure, now >= 2.5 * then)]


async def beside_watchers(port: int) -> list[bool]:
    async with Crowd.on(port) as crowd:
        await crowd.grow_to(QUIET_PLAYERS)
        quiet = await settled(crowd, "with no watchers")
        game = await crowd.start_pair(endless=True)
        for _ in range(WATCHERS):
            await crowd.add_watcher(game)
        crowd.watchers_delays.clear()
        others = await settled(crowd, f"with {WATCHERS} watchers")
        slowest = max(crowd.watchers_delays)
    ratio = others.percentile(50) / quiet.percentile(50)
    return [
        verdict("the last watcher sees a move in", f"{slowest:.2f} s (target 1)", slowest < 1),
        verdict("other games' median, against quiet", f"{ratio:.1f} (target 3)", ratio <= 3),
    ]


async def beside_heavy_work(port: int) -> list[bool]:
    heavy.prepare()
    met = []
    async with Crowd.on(port) as crowd:
        await crowd.grow_to(QUIET_PLAYERS)
        for name, load in heavy.LOADS.items():
            working = crowd.spawn(load(port))
            worst = 1000 * (await settled(crowd, f"beside {name}")).percentile(99)
            began = time.perf_counter()
            await Browser(port).get("/")
            print(f"  the first page meanwhile: {1000 * (time.perf_counter() - began):.0f} ms")
            working.cancel()
            met.append(verdict(f"p99 beside {name}", f"{worst:.0f} ms (target 250)", worst < 250))
    return met


def watchers() -> list[bool]:
    with site() as server:
        return asyncio.run(beside_watchers(server.port))


def heavy_work() -> list[bool]:
    with site() as server:
        return asyncio.run(beside_heavy_work(server.port))


def main() -> None:
    parts = {"capacity": capacity, "watchers": watchers, "heavy": heavy_work}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.set_threshold(100_000)  # The client's own pauses would count as the site's.
    met = [each for name in sys.argv[1:] or parts for each in parts[name]()]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
