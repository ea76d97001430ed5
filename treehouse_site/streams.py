"""Server-sent events. An idle stream is a parked coroutine, with no thread and no connection.

docs/live.md describes both kinds: a game's versions, for programs, and fragments, for pages.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qs, urlencode

from games.changes import Change
from games.play import live
from games.play.topics import Subscription, Topics
from treehouse_site import lanes, members
from treehouse_site.asgi_types import Receive, Scope, Send
from treehouse_site.sharing import Fragments

HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold events back.
]
# Proxies commonly drop a connection that has been silent for a minute.
HEARTBEAT_SECONDS = 25
MOST_FOLLOWED = 4
PAGE_ID = re.compile(r"[0-9a-z]{1,32}")
_FOLLOW = re.compile(r"([\w:-]{1,80}) (/[\w/.-]{0,200}) ([\w.-]{0,80})", re.ASCII)


@dataclass(slots=True)
class Follow:
    """One fragment that a page shows: what changes it, where it is drawn, and its version."""

    topic: str
    path: str
    version: str


def read_follows(query: bytes) -> tuple[list[Follow], str]:
    """Return what a page wants to follow, and its id. Raises ValueError."""
    fields = parse_qs(query.decode(), max_num_fields=MOST_FOLLOWED + 1)
    matches = [_FOLLOW.fullmatch(text) for text in fields.get("follow", ())]
    follows = [Follow(*match.groups()) for match in matches if match]
    if not follows or len(follows) < len(matches):
        raise ValueError(query)
    if any(lanes.lane_of("GET", follow.path).heavy for follow in follows):
        raise ValueError(query)
    return follows, fields.get("page", [""])[0]


class Streams:
    """All the open streams of one process. Make it, and call it, on the event loop."""

    def __init__(self, fragments: Fragments) -> None:
        self.topics, self._fragments = Topics(), fragments
        reader = ThreadPoolExecutor(1, "stream-reader")
        self._in_thread = partial(asyncio.get_running_loop().run_in_executor, reader)

    async def versions(self, game_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Before sending anything, may raise Game.DoesNotExist."""
        # Subscribe first and read second, so that no change can fall between the two.
        with self.topics.subscribe([game_id]) as subscription:
            version, needs_presence = await self._in_thread(live.read_state, game_id)
            self.topics.publish(Change(game_id, version))
            sent = -1

            async def events() -> bytes:
                nonlocal sent, needs_presence
                # Before the first event, so that a client that has had it counts as there.
                if needs_presence:
                    headers = scope["headers"]
                    needs_presence = await self._in_thread(live.report_presence, game_id, headers)
                change = subscription.changes.pop(game_id, None)
                latest = max(version, (change and change.version) or 0)
                if latest <= sent:
                    return b""
                sent = latest
                return b"data: %d\n\n" % latest

            await self._run(subscription, events, scope, receive, send)

    async def fragments(
        self, follows: list[Follow], page: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Each fragment is fetched as this page would fetch it, with the stream's own cookies."""
        scope = scope | {"headers": [*scope["headers"], (b"hx-request", b"true")]}
        with self.topics.subscribe([follow.topic for follow in follows]) as subscription:
            # Anything may have changed between drawing the page and this subscription.
            subscription.changes = {follow.topic: Change(follow.topic) for follow in follows}

            async def events() -> bytes:
                changes, subscription.changes = subscription.changes, {}
                found = [
                    await self._fragment_event(number, follow, change, page, scope)
                    for number, follow in enumerate(follows)
                    if follow.path and (change := changes.get(follow.topic))
                ]
                return b"".join(found)

            await self._run(subscription, events, scope, receive, send)

    async def _fragment_event(
        self, number: int, follow: Follow, change: Change, page: str, scope: Scope
    ) -> bytes:
        if change.version is not None and follow.version == str(change.version):
            return b""
        if change.version is not None and (event := _without_drawing(follow, change, page)):
            follow.version = str(change.version)
            return f"event: {event}\ndata: {number} {change.version} {change.patch}\n\n".encode()
        query = urlencode({"version": follow.version}).encode()
        answer = await self._fragments.fetch(scope | {"path": follow.path, "query_string": query})
        if not answer.version:
            if answer.status < 500:
                follow.path = ""  # It is no live fragment, or is not for this reader.
            return b"event: failed\ndata: %d\n\n" % number
        follow.version = answer.version
        if answer.status != 200:
            return b""
        return b"data: %d %s %s\n\n" % (number, answer.version.encode(), answer.as_text)

    async def _run(
        self,
        subscription: Subscription,
        events: Callable[[], Awaitable[bytes]],
        scope: Scope,
        receive: Receive,
        send: Send,
    ) -> None:
        """Send `events()` at each wake-up, until the client or its membership ends, or we stop."""
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        loop, wakeup = asyncio.get_running_loop(), subscription.wakeup
        gone = loop.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: wakeup.set())
        try:
            while not (gone.done() or self.topics.closed.is_set()):
                wakeup.clear()
                chunk = await events() or b":\n\n"
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
                heartbeat = loop.call_later(HEARTBEAT_SECONDS, wakeup.set)
                await wakeup.wait()
                heartbeat.cancel()
                if not (gone.done() or await members.still_admits(scope)):
                    break
            if not gone.done():
                await send({"type": "http.response.body", "body": b""})
        finally:
            gone.cancel()


def _without_drawing(follow: Follow, change: Change, page: str) -> str:
    """The kind of event that tells this page of the change, if it needs no new fragment."""
    if page and change.page == page:
        return "yours"
    is_next = change.version is not None and follow.version == str(change.version - 1)
    return "patch" if change.patch and is_next else ""


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
