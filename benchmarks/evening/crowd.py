"""People who play, watch and wait on one site, and how long moves take to be seen."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, Self

from benchmarks.evening.browser import Browser
from benchmarks.evening.pages import HTMX, TablePage, checked, sit_in_lobby
from games import bots
from games.rules import Face
from tests.servers import Server

THINKING_SECONDS = 1.5, 2.5
CHATS_A_MOVE = 0.1
EVERY_NTH_GAME_IS_PUBLIC = 5
ARRIVALS_A_SECOND = 25


class Kind(NamedTuple):
    """Who plays at one table."""

    accounts: bool = False
    bot: str = ""
    clock: int | None = None


GUESTS = Kind()
# Tables are started in this order, over and over.
KINDS = [
    *(GUESTS, Kind(accounts=True), Kind(bot="medium"), Kind(clock=30), GUESTS),
    *(Kind(accounts=True, clock=30), GUESTS, Kind(accounts=True, bot="perfect"), GUESTS),
]
MAKE_ACCOUNTS = """
from django.contrib.auth.models import User
from django.test import Client
for number in range({count}):
    client = Client()
    client.force_login(User.objects.create_user(f"member{{number}}"))
    print(client.session.session_key)
"""


def log_in_accounts(server: Server, players: int) -> list[str]:
    """Session keys for a crowd of this size. Signing up would add password hashing to the load."""
    made = server.run("shell", "--no-imports", "-c", MAKE_ACCOUNTS.format(count=players // 3 + 4))
    made.check_returncode()
    return made.stdout.split()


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
    def __init__(self, port: int, tasks: asyncio.TaskGroup, sessions: Iterable[str]) -> None:
        self.port, self.players, self.moves = port, 0, 0
        self.thinking_seconds = THINKING_SECONDS
        self._sessions, self._tables = iter(sessions), 0
        self._tasks, self._running = tasks, set[asyncio.Task[Any]]()
        self._chance = random.Random(1)
        # By game and turn. A move is in `_unseen` until the opponent has it.
        self._sent: dict[tuple[str, int], float] = {}
        self._unseen: dict[tuple[str, int], TablePage] = {}
        self._delays: list[float] = []
        self.watchers_delays: list[float] = []

    @classmethod
    @asynccontextmanager
    async def on(cls, port: int, sessions: Iterable[str]) -> AsyncIterator[Self]:
        async with asyncio.TaskGroup() as tasks:
            crowd = cls(port, tasks, sessions)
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
            kind = KINDS[self._tables % len(KINDS)]
            self._tables += 1
            self.players += 1 if kind.bot else 2
            is_public = self._tables % EVERY_NTH_GAME_IS_PUBLIC == 0 and not kind.bot
            self.spawn(self.start_table(kind, public=is_public))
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

    async def start_table(self, kind: Kind, *, public: bool = False, endless: bool = False) -> str:
        """Return the first game's path. At an endless table nobody makes a winning move."""
        host, *others = (self._browser(kind) for _ in range(1 if kind.bot else 2))
        await host.get("/")
        chosen = {"public": public and "on", "bots": kind.bot, "clock": kind.clock}
        options = {"players": 2, "rules": "basic"} | {k: v for k, v in chosen.items() if v}
        path = checked(await host.post("/games/new/", {}, name="Red", **options), 302).location
        for other in others:
            await other.get(path)
            checked(await other.post(f"{path}join/", name="Blue"), 302)
        for browser in (host, *others):
            self.spawn(self._play(browser, path, kind, endless))
        return path

    def _browser(self, kind: Kind) -> Browser:
        browser = Browser(self.port)
        if kind.accounts:
            browser.cookies["sessionid"] = next(self._sessions)
        return browser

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

    async def _play(self, browser: Browser, path: str, kind: Kind, endless: bool) -> None:
        while True:
            page = TablePage(browser, path, self._note_table)
            open_page = self.spawn(page.stay_open())
            await page.changed.wait()
            while page.data["status"] != "finished":
                page.changed.clear()
                if page.my_turn:
                    await self._take_turn(page, kind, endless)
                else:
                    await page.changed.wait()
            await self._think()
            open_page.cancel()  # As `pauseForSubmit` in stream.js does.
            path = checked(await page.post("rematch/", {}), 302).location

    async def _take_turn(self, page: TablePage, kind: Kind, endless: bool) -> None:
        await self._think()
        position, roll = page.position, Face(page.data["roll"])
        move = bots.choose(bots.Level.MEDIUM, position, roll, self._chance)
        if endless:
            move = min(position.moves(roll), key=lambda each: len(position.after(each).winners))
        sent = page.path, page.turn
        self._sent[sent], self._unseen[sent] = time.perf_counter(), page
        await page.move(str(move))
        self.moves += 1
        if kind.bot:  # The answer shows the bot's reply.
            self._note_seen(sent)
        elif self._chance.random() < CHATS_A_MOVE:
            checked(await page.post("chat/", HTMX, text="Good move!"), 204)

    async def _think(self) -> None:
        await asyncio.sleep(self._chance.uniform(*self.thinking_seconds))

    def _note_table(self, page: TablePage) -> None:
        move = page.path, page.turn - 1
        mover = self._unseen.get(move)
        if mover and mover.browser is not page.browser:
            self._note_seen(move)

    def _note_seen(self, move: tuple[str, int]) -> None:
        del self._unseen[move]
        self._delays.append(time.perf_counter() - self._sent[move])
