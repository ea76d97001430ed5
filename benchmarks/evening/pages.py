"""An open table and an open lobby, which make the requests that the real pages make.

What a page does is read from its markup, so the same code drives release 1.1 and today's site.
"""

import asyncio
import html
import re
import secrets
import time
from base64 import b64decode
from collections.abc import Callable
from typing import NoReturn
from urllib.parse import parse_qsl, urlencode

from benchmarks.evening.browser import Browser, Response, decode
from games.rules import Position, RuleSet, Trio

HTMX = {"HX-Request": "true"}
# As in live.js: a page asks by itself after this long with no news, or less on a fast clock.
POLL_SECONDS, FAST_POLL_SECONDS = 30, 3
_TABLE_TAG = re.compile(r'id="table"[^>]*')
_INVITATIONS = re.compile(r'data-topic="(player:\d+)"\s+data-path="([^"]+)"')
_DATA = re.compile(r'data-([\w-]+)="([^"]*)"')


def first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return html.unescape(found[1]) if found else ""


def checked(response: Response, *statuses: int) -> Response:
    if response.status not in statuses:
        raise RuntimeError(f"The site answered {response.status}: {response.text[-300:]}")
    return response


class TablePage:
    def __init__(
        self, browser: Browser, path: str, on_table: Callable[["TablePage"], None]
    ) -> None:
        self.browser, self.path, self._on_table = browser, path, on_table
        self.data: dict[str, str] = {"version": "-1", "chat": "0"}
        self.changed, self._heard_at = asyncio.Event(), time.monotonic()
        self._markup, self._id = "", secrets.token_hex(8)
        self._announced, self._moving, self._summarised = -1, False, False
        self._tasks, self._last_line = asyncio.TaskGroup(), 0

    @property
    def turn(self) -> int:
        return int(self.data["turn"])

    @property
    def my_turn(self) -> bool:
        return bool(self.data["you"]) and self.data["you"] == self.data["to-move"]

    @property
    def position(self) -> Position:
        rows = dict(re.findall(r'data-row="(\w+)"\s+data-trio="([^"]+)"', self._markup))
        house, *trios = (Trio.parse(html.unescape(rows[row])) for row in ("house", "1", "2"))
        return Position(RuleSet.BASIC, house, tuple(trios), int(self.data["to-move"]))

    async def stay_open(self) -> None:
        """Load the page, and keep it up to date until cancelled."""
        page = checked(await self.browser.get(self.path), 200).text
        async with self._tasks:
            self._show(page)
            self._tasks.create_task(self._take_pushes(page))
            while True:
                await asyncio.sleep(max(0.5, self._poll_due - time.monotonic()))
                if self._poll_due <= time.monotonic() and not self._moving:
                    await self._refresh()

    @property
    def _poll_due(self) -> float:
        is_fast = self.data["you"] and "fast" in self.data
        return self._heard_at + (FAST_POLL_SECONDS if is_fast else POLL_SECONDS)

    async def move(self, move: str) -> None:
        self._moving = True
        headers = HTMX | {"Live-Page": self._id}
        answer = await self.post("move/", headers, move=move, turn=self.turn)
        self._moving = False
        self._show(checked(answer, 200).text)
        await self._catch_up()

    async def post(self, action: str, headers: dict[str, str], **form: object) -> Response:
        once = secrets.token_hex(16)
        return await self.browser.post(f"{self.path}{action}", headers, once=once, **form)

    async def _take_pushes(self, page: str) -> None:
        game, path, *reader = first(r'data-follow="([^"]+)"', page).split()
        follows = [" ".join([game, path, self.data["version"], *reader])]
        follows += [f"{topic} {path} unknown" for topic, path in _INVITATIONS.findall(page)]
        query = urlencode({"follow": follows, "page": self._id}, doseq=True)
        async for event in self.browser.events(f"/live?{query}"):
            if event.startswith("data: 0 "):
                *_, encoding, content = event.split(" ")
                self._heard_at = time.monotonic()
                self._show(decode(encoding, b64decode(content)))
            elif event.startswith("event: patch\ndata: 0 "):
                *_, version, patch = event.split(" ")
                await self._patch(int(version), dict(parse_qsl(patch)))

    async def _patch(self, version: int, attributes: dict[str, str]) -> None:
        self._announced = version
        if version == int(self.data["version"]) + 1:
            self._take(self.data | attributes | {"version": str(version)}, self._markup)
        await self._catch_up()

    async def _catch_up(self) -> None:
        while self._announced > int(self.data["version"]) and not self._moving:
            await self._refresh()

    async def _refresh(self) -> None:
        self._heard_at = time.monotonic()
        path = f"{self.path}table/?version={self.data['version']}"
        if (answer := checked(await self.browser.get(path, htmx=True), 200, 204)).text:
            self._show(answer.text)

    def _show(self, markup: str) -> None:
        data = dict(_DATA.findall(_TABLE_TAG.findall(markup)[0]))
        if int(data["version"]) > int(self.data["version"]):
            self._take(data, markup)

    def _take(self, data: dict[str, str], markup: str) -> None:
        if data["you"] and data["chat"] != self.data["chat"]:
            self._tasks.create_task(self._fetch_lines(self.data["chat"]))
        if data["status"] == "finished" and not self._summarised:
            self._summarised = True
            for path in re.findall(r'hx-get="([^"]+/summary/)"', markup):
                self._tasks.create_task(self.browser.get(path, htmx=True))
        self.data, self._markup = data, markup
        self._on_table(self)
        self.changed.set()

    async def _fetch_lines(self, count: str) -> None:
        """Release 1.1 asks by the count of lines, and today's site by the last one's id."""
        path = f"{self.path}chat/lines/?after={count}&since={self._last_line}"
        lines = (await self.browser.get(path, htmx=True)).text
        self._last_line = max([self._last_line, *map(int, re.findall(r'data-id="(\d+)"', lines))])


async def sit_in_lobby(browser: Browser) -> NoReturn:
    markup = checked(await browser.get("/lobby/"), 200).text
    while True:
        poller = first(r'(<[^>]*id="public-games"[^>]*>)', markup)
        await asyncio.sleep(int(first(r"every (\d+)s", poller)))
        answer = await browser.get(first(r'hx-get="([^"]+)"', poller), htmx=True)
        markup = checked(answer, 200, 204).text or markup
