"""A busy evening, as players feel it: `python -m benchmarks.evening`.

It starts its own servers on loopback, with default settings, and exits 1 if a target is missed.
docs/performance.md gives the method. It needs Linux, for its many loopback addresses.
"""

import argparse
import asyncio
import gc
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil

from benchmarks.evening import heavy
from benchmarks.evening.browser import Browser
from benchmarks.evening.crowd import GUESTS, Crowd, Seen, log_in_accounts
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
# For the CPU time of a move: one table of each kind, with hardly any thinking.
CPU_PLAYERS, CPU_MOVES, CPU_THINKING_SECONDS = 16, 300, (0.3, 0.5)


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


async def most_players(server: Server, players: int, most: int) -> int:
    """The last step at which 99 moves in 100 were seen within a second, or 0 if none was."""
    held = 0
    async with Crowd.on(server.port, log_in_accounts(server, most)) as crowd:
        await crowd.fill_lobby(IN_THE_LOBBY)
        while players <= most:
            await crowd.grow_to(players)
            worst = (await settled(crowd, f"{crowd.players} players")).percentile(99)
            if worst > 1:
                break
            growth = GROWTH if worst < NEAR_THE_LIMIT_SECONDS else GROWTH_NEAR_THE_LIMIT
            held, players = crowd.players, round(crowd.players * growth)
    return held


def capacity(start: int, most: int) -> list[bool]:
    held = []
    with tempfile.TemporaryDirectory() as folder:
        for name, code in [("Release 1.1", check_out_release(Path(folder))), ("Today", CHECKOUT)]:
            print(name)
            with site(code) as server:
                held.append(asyncio.run(most_players(server, start, most)))
    then, now = held
    if not all(held):
        print("A release failed at the first step, so try a smaller --start.")
    figure = f"{now}, against {then} for release 1.1 (target: as many)"
    return [verdict("players before seen passes 1 s", figure, now >= then > 0)]


def cpu_seconds(server: Server) -> float:
    assert server.process
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process(server.process.pid).children())


async def cpu_for_a_move(server: Server, sessions: list[str]) -> float:
    """Milliseconds in all the server's processes, with the pages and rematches between moves."""
    async with Crowd.on(server.port, sessions) as crowd:
        crowd.thinking_seconds = CPU_THINKING_SECONDS
        await crowd.grow_to(CPU_PLAYERS)
        used = []
        for moves in (CPU_MOVES, 2 * CPU_MOVES):  # The first batch only warms up.
            while crowd.moves < moves:
                await asyncio.sleep(0.02)
            used.append(cpu_seconds(server))
    return 1000 * (used[1] - used[0]) / CPU_MOVES


def cpu_time() -> list[bool]:
    """Both releases play at once, so that a busy machine slows them alike."""

    async def side_by_side(*servers: Server) -> list[float]:
        sessions = [log_in_accounts(server, CPU_PLAYERS) for server in servers]
        return await asyncio.gather(*map(cpu_for_a_move, servers, sessions))

    with (
        tempfile.TemporaryDirectory() as folder,
        site(check_out_release(Path(folder))) as released,
        site() as today,
    ):
        then, now = asyncio.run(side_by_side(released, today))
    return [verdict("CPU time for a move", f"{now:.1f} ms, against {then:.1f} for 1.1", True)]


async def beside_watchers(server: Server) -> list[bool]:
    async with Crowd.on(server.port, log_in_accounts(server, QUIET_PLAYERS)) as crowd:
        await crowd.grow_to(QUIET_PLAYERS)
        quiet = await settled(crowd, "with no watchers")
        game = await crowd.start_table(GUESTS, endless=True)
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


async def beside_heavy_work(server: Server) -> list[bool]:
    heavy.prepare()
    met, port = [], server.port
    async with Crowd.on(port, log_in_accounts(server, QUIET_PLAYERS)) as crowd:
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
        return asyncio.run(beside_watchers(server))


def heavy_work() -> list[bool]:
    with site() as server:
        return asyncio.run(beside_heavy_work(server))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["capacity", "cpu", "watchers", "heavy"])
    parser.add_argument("--start", type=int, default=FEWEST_PLAYERS, help="the first crowd's size")
    parser.add_argument("--most", type=int, default=MOST_PLAYERS, help="the largest crowd to try")
    options = parser.parse_args()
    parts: dict[str, Callable[[], list[bool]]] = {
        "capacity": partial(capacity, options.start, options.most),
        "cpu": cpu_time,
        "watchers": watchers,
        "heavy": heavy_work,
    }
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.set_threshold(100_000)  # The client's own pauses would count as the site's.
    met = [each for name, run in parts.items() if options.only in (None, name) for each in run()]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
