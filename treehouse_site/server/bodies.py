"""Taking in request bodies, within a bound on the memory that all of them hold together."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from django.conf import settings

from treehouse_site.server.asgi_types import Message, Receive, Scope, header

BUDGET_BYTES = 32 * 1024 * 1024
# This much of each body is not counted, so a move or a login is never refused for lack of room.
FREE_BYTES = 4 * 1024
# A body has this long to arrive, and a second more for each `SLOWEST_RATE` bytes that have come.
SECONDS, SLOWEST_RATE = 60, 32 * 1024


class TooLarge(Exception):
    pass


class NoRoom(Exception):
    """The body was dropped to keep within the budget."""


class TooSlow(Exception):
    pass


class CutShort(Exception):
    pass


@dataclass(eq=False)
class _Body:
    client: str
    timeout: asyncio.Timeout
    # One buffer: a list of chunks would cost far more than it counts if they came a byte at a time.
    buffer: bytearray = field(default_factory=bytearray)
    counted: int = 0
    dropped: bool = False


class Bodies:
    """The bodies of one web process. Each counts from its arrival until it has been answered.

    Past the budget, the client that holds most loses its unfinished body that has been silent
    longest. Refusing the newest instead would let stalled uploads shut out everyone else's.
    """

    def __init__(self, budget: int = BUDGET_BYTES) -> None:
        self._room = budget
        self._held: Counter[str] = Counter()
        # By client, in the order in which they last grew.
        self._unfinished: dict[str, dict[_Body, None]] = {}

    @asynccontextmanager
    async def read(self, scope: Scope, receive: Receive, client: str) -> AsyncIterator[bytes]:
        """Raises `TooLarge`, `NoRoom`, `TooSlow` or `CutShort`."""
        declared, limit = (
            int(header(scope, b"content-length").partition(",")[0] or 0),
            _limit(scope),
        )
        if declared > limit:
            raise TooLarge
        if not declared and scope["method"] in ("GET", "HEAD"):
            yield b""
            return
        body = _Body(client, asyncio.timeout(SECONDS))
        try:
            await self._receive(body, receive, limit)
            # Half of a form can still be a valid form, such as a shorter move.
            if len(body.buffer) < declared:
                raise CutShort
            self._unlist(body)
            content, body.buffer = bytes(body.buffer), bytearray()
            yield content
        finally:
            self._release(body)

    async def _receive(self, body: _Body, receive: Receive, limit: int) -> None:
        more = True
        try:
            async with body.timeout:
                while more and not body.dropped:
                    more = self._take(body, await receive(), limit)
        except TimeoutError:
            if not body.dropped:
                raise TooSlow from None
        if body.dropped:
            raise NoRoom

    def _take(self, body: _Body, message: Message, limit: int) -> bool:
        """Add a message to the body, and return whether more will come."""
        if message["type"] == "http.disconnect":
            raise CutShort
        if body.dropped:
            return False
        chunk = message.get("body", b"")
        body.buffer += chunk
        if len(body.buffer) > limit:
            raise TooLarge
        if len(body.buffer) > FREE_BYTES:
            body.timeout.reschedule((body.timeout.when() or 0) + len(chunk) / SLOWEST_RATE)
            self._count(body)
        return bool(message.get("more_body"))

    def _count(self, body: _Body) -> None:
        growth = len(body.buffer) - FREE_BYTES - body.counted
        body.counted += growth
        self._held[body.client] += growth
        self._room -= growth
        self._unlist(body)
        self._unfinished.setdefault(body.client, {})[body] = None
        while self._room < 0:
            greediest = max(self._unfinished, key=self._held.__getitem__)
            self._drop(next(iter(self._unfinished[greediest])))

    def _drop(self, body: _Body) -> None:
        body.dropped = True
        self._release(body)
        if not body.timeout.expired():
            body.timeout.reschedule(0)  # This wakes its task.

    def _release(self, body: _Body) -> None:
        self._unlist(body)
        self._room += body.counted
        self._held[body.client] -= body.counted
        if not self._held[body.client]:
            del self._held[body.client]
        body.buffer, body.counted = bytearray(), 0

    def _unlist(self, body: _Body) -> None:
        unfinished = self._unfinished.get(body.client, {})
        unfinished.pop(body, None)
        if not unfinished:
            self._unfinished.pop(body.client, None)


def _limit(scope: Scope) -> int:
    larger = settings.BODY_LIMITS_BY_PATH if scope["method"] == "POST" else {}
    return int(larger.get(scope["path"], settings.BODY_LIMIT))


async def discard(receive: Receive) -> None:
    """Read the rest of a refused body. A browser that is cut off as it sends shows no page."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            while (await receive()).get("more_body"):
                pass
