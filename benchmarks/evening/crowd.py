"""People who play, watch and wait on one site, and how long moves take to be seen."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, Self

from benchmarks.evening.browser import Browser
from benchmarks.evening.pages import HTMX, TablePage, checked, sit_in_lobby
from games import bots
from games.rules import Face

THINKING_SECONDS = 1.5, 2.5
CHATS_A_MOVE = 0.1
EVERY_NTH_GAME_IS_PUBLIC = 5
ARRIVALS_A_SECOND = 25


class Seen(NamedTuple):
    """Seconds from sending a move until someone else has the new table, the shortest first."""

    delays: list[float]
    moves_a_second: float

    def percentile(self, percent: int) -> float:
        return self.delays[min(len(self.delays) * percent // 100, len(self.delays) - 1)]

    def __str__(self) -> str:
        median, worst = (1000 * self.percentile(percent) for percent in (50, 99))
        rate = f"{self.moves_a_second:.0f} moves a second"
        return f"seen in {median:.0f} ms at the median and {worst:.0f} ms at p99, {rate}"


class Crowd:
    def __init__(self, port: int, tasks: asyncio.TaskGroup) -> None:
        self.port, self.players = port, 0
        self._tasks, self._running = tasks, set[asyncio.Task[Any]]()
        self._chance = random.Random(1)
        # By game and turn. A move is in `_unseen` until the opponent has it.
        self._sent: dict[tuple[str, int], float] = {}
        self._unseen: dict[tuple[str, int], TablePage] = {}
        self._delays: list[float] = []
        self.watchers_delays: list[float] = []

    @classmethod
    @asynccontextmanager
    async def on(cls, port: int) -> AsyncIterator[Self]:
        async with asyncio.TaskGroup() as tasks:
            crowd = cls(port, tasks)
            yield crowd
            for task in crowd._running:
                task.cancel()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        task = self._tasks.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def grow_to(self, players: int) -> None:
        while self.players < players:
            self.players += 2
            self.spawn(self.start_pair(public=self.players // 2 % EVERY_NTH_GAME_IS_PUBLIC == 0))
            await asyncio.sleep(2 / ARRIVALS_A_SECOND)

    async def fill_lobby(self, people: int) -> None:
        for _ in range(people):
            self.spawn(sit_in_lobby(Browser(self.port)))
            await asyncio.sleep(4 / people)

    async def measure(self, seconds: float) -> Seen:
        """A move that is still unseen at the end counts with its age so far."""
        self._delays, began = [], time.perf_counter()
        await asyncio.sleep(seconds)
        now = time.perf_counter()
        waiting = [now - self._sent[move] for move in self._unseen]
        return Seen(sorted(self._delays + waiting), len(self._delays) / (now - began))

    async def start_pair(self, *, public: bool = False, endless: bool = False) -> str:
        """Return their first game's path. An endless pair never makes a winning move."""
        host, guest = Browser(self.port), Browser(self.port)
        await host.get("/")
        options = {"players": 2, "rules": "basic", "public": "on" if public else ""}
        path = checked(await host.post("/games/new/", {}, name="Red", **options), 302).location
        await guest.get(path)
        checked(await guest.post(f"{path}join/", name="Blue"), 302)
        for browser in (host, guest):
            self.spawn(self._play(browser, path, endless))
        return path

    async def add_watcher(self, path: str) -> None:
        last_turn: int | None = None

        def note(page: TablePage) -> None:
            nonlocal last_turn
            for turn in range(page.turn if last_turn is None else last_turn, page.turn):
                self.watchers_delays.append(time.perf_counter() - self._sent[path, turn])
            last_turn = page.turn

        page = TablePage(Browser(self.port), path, note)
        self.spawn(page.stay_open())
        await page.changed.wait()

    async def _play(self, browser: Browser, path: str, endless: bool) -> None:
        while True:
            page = TablePage(browser, path, self._note_table)
            open_page = self.spawn(page.stay_open())
            await page.changed.wait()
            while page.data["status"] != "finished":
                page.changed.clear()
                await (self._take_turn(page, endless) if page.my_turn else page.changed.wait())
            await self._think()
            if page.is_pushed:  # As `pauseForSubmit` in stream.js does.
                open_page.cancel()
            path = checked(await page.post("rematch/", {}), 302).location
            open_page.cancel()

    async def _take_turn(self, page: TablePage, endless: bool) -> None:
        await self._think()
        position, roll = page.position, Face(page.data["roll"])
        move = bots.choose(bots.Level.MEDIUM, position, roll, self._chance)
        if endless:
            move = min(position.moves(roll), key=lambda each: len(position.after(each).winners))
        self._sent[page.path, page.turn] = time.perf_counter()
        self._unseen[page.path, page.turn] = page
        await page.move(str(move))
        if self._chance.random() < CHATS_A_MOVE:
            checked(await page.post("chat/", HTMX, text="Good move!"), 204)

    async def _think(self) -> None:
        await asyncio.sleep(self._chance.uniform(*THINKING_SECONDS))

    def _note_table(self, page: TablePage) -> None:
        move = page.path, page.turn - 1
        mover = self._unseen.get(move)
        if mover and mover.browser is not page.browser:
            del self._unseen[move]
            self._delays.append(time.perf_counter() - self._sent[move])
