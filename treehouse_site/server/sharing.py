"""Fetching live fragments, so that one which many people watch is drawn once for all of them."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from django.conf import settings
from django.http.cookie import parse_cookie

from games.web import lanes
from games.web.fragments import AUDIENCE_HEADER, VERSION_HEADER, as_text
from games.web.identity import GUEST_COOKIE, PASSES_COOKIE
from treehouse_site.server import members
from treehouse_site.server.asgi_types import Message, Scope, header
from treehouse_site.server.bridge import Bridge

# Watchers who ask within this time share one drawing. It also lets the players go first.
GATHER_SECONDS = 0.05
READERS_REMEMBERED = 20_000


@dataclass
class Answer:
    messages: list[Message] = field(default_factory=list)

    async def collect(self, message: Message) -> None:
        self.messages.append(message)

    @property
    def status(self) -> int:
        return int(self.messages[0]["status"])

    def header(self, name: str) -> str:
        return header(self.messages[0], name.lower().encode())

    @cached_property
    def version(self) -> str:
        return self.header(VERSION_HEADER)

    @cached_property
    def audience(self) -> str:
        """An answer that sets a cookie, such as one with a CSRF token, is always personal."""
        return "" if self.header("Set-Cookie") else self.header(AUDIENCE_HEADER)

    @cached_property
    def as_text(self) -> str:
        return as_text(self.header("Content-Encoding"), self.messages[1]["body"])


class Fragments:
    """A reader's first answer names their audience. From then on they share its drawings.

    Nothing is cached: a reader is only given a drawing that began after they asked.
    """

    def __init__(self, bridge: Bridge) -> None:
        self._bridge = bridge
        self._audiences: OrderedDict[int, str] = OrderedDict()
        self._gathering: dict[Hashable, asyncio.Task[Answer]] = {}

    async def fetch(self, scope: Scope) -> Answer:
        credentials, language = _cookies(scope)
        reader = hash((scope["path"], credentials, language, header(scope, b"accept-language")))
        # A page that is unsure who it is asks with no version.
        audience = scope["query_string"] and self._audiences.get(reader)
        # A shared drawing is made with another reader's cookies, so Django never checks these.
        if audience and await members.still_admits(scope):
            answer = await self._next_drawing(scope, audience)
            if answer.audience == audience:
                return answer
        answer = await self._draw(lane_for_reader(scope), scope)
        self._audiences.pop(reader, None)
        if answer.audience:
            self._audiences[reader] = answer.audience
            if len(self._audiences) > READERS_REMEMBERED:
                self._audiences.popitem(last=False)
        return answer

    async def _next_drawing(self, scope: Scope, audience: str) -> Answer:
        takes_gzip = "gzip" in header(scope, b"accept-encoding")
        key = audience, scope["path"], scope["query_string"], header(scope, b"host"), takes_gzip

        async def gather_and_draw() -> Answer:
            await asyncio.sleep(GATHER_SECONDS)
            del self._gathering[key]
            return await self._draw(lanes.WATCHERS, scope)

        if key not in self._gathering:
            self._gathering[key] = asyncio.create_task(gather_and_draw())
        return await asyncio.shield(self._gathering[key])

    async def _draw(self, lane: lanes.Lane, scope: Scope) -> Answer:
        answer = Answer()
        await self._bridge(lane, scope, b"", answer.collect)
        return answer


def lane_for_reader(scope: Scope) -> lanes.Lane:
    """Someone with no credentials has no seat, so they never take a player's thread."""
    lane = lanes.lane_of(scope["method"], scope["path"], has_query=bool(scope["query_string"]))
    return lanes.WATCHERS if lane == lanes.PLAY and not has_credentials(scope) else lane


def has_credentials(scope: Scope) -> bool:
    return bool(header(scope, b"authorization") or any(_cookies(scope)[0]))


def _cookies(scope: Scope) -> tuple[tuple[str | None, ...], str | None]:
    """Those that say who the reader is, and the one that gives their language."""
    cookies = parse_cookie(header(scope, b"cookie"))
    names = GUEST_COOKIE, PASSES_COOKIE, settings.SESSION_COOKIE_NAME
    return tuple(map(cookies.get, names)), cookies.get(settings.LANGUAGE_COOKIE_NAME)
