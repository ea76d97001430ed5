"""Server-sent events. An idle stream is a parked coroutine, with no thread and no connection.

docs/server.md describes both kinds: a game's versions, for programs, and fragments, for pages.
"""

import asyncio
import hmac
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from urllib.parse import parse_qs, urlencode

from django.utils import timezone

from games.changes import Change
from games.play import live
from games.play.timing import LEAST_DELAY_GIVEN_BACK
from games.play.topics import Subscription, Topics
from games.web.fragments import (
    EMPTY,
    PUSHED_HEADER,
    READER_HEADER,
    TURN_HEADER,
    Peek,
    as_text,
    live_view_at,
)
from treehouse_site.server import members
from treehouse_site.server.asgi_types import Receive, Scope, Send
from treehouse_site.server.sharing import Fragments, has_credentials

HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold events back.
]
PUSHING_HEADERS = [(b"hx-request", b"true"), (PUSHED_HEADER.lower().encode(), b"true")]
# Proxies commonly drop a connection that has been silent for a minute.
HEARTBEAT_SECONDS = 25
MOST_FOLLOWED = 4
PAGE_ID = re.compile(r"[0-9a-z]{1,32}")
_FOLLOW = re.compile(
    r"(?P<topic>[\w:-]{1,80}) (?P<path>/[\w/.-]{0,200}) (?P<version>[\w.-]{0,80})"
    r"( (?P<reader>\w{0,32}))?",
    re.ASCII,
)


@dataclass(slots=True)
class Follow:
    """One fragment that a page shows: what changes it, where it is drawn, and its version."""

    number: int  # Its place in the request, by which the page knows it.
    topics: set[str]
    path: str
    version: str
    reader: str = ""  # The key that its page, or its last fetch, was given.
    peek: Peek | None = None
    turn: str = ""  # The `TURN_HEADER` of a fragment that is about to be sent.


def read_follows(query: bytes) -> tuple[list[Follow], str]:
    """Return what a page wants to follow, and its id. Raises ValueError.

    Each live view is followed at one path. Naming that path again only adds a topic.
    """
    fields = parse_qs(query.decode(), max_num_fields=MOST_FOLLOWED + 1)
    matches = [_FOLLOW.fullmatch(text) for text in fields.get("follow", ())]
    if not 0 < len(matches) <= MOST_FOLLOWED:
        raise ValueError(query)
    follows: dict[object, Follow] = {}
    for number, match in enumerate(matches):
        if not (match and (view := live_view_at(match["path"]))):
            raise ValueError(query)
        path, version, reader = match["path"], match["version"], match["reader"] or ""
        new = Follow(number, set(), path, version, reader, getattr(view, "peek", None))
        follow = follows.setdefault(view, new)
        if follow.path != path:
            raise ValueError(query)
        follow.topics.add(match["topic"])
    return list(follows.values()), fields.get("page", [""])[0]


class Streams:
    """All the open streams of one process. Make it, and call it, on the event loop."""

    def __init__(self, fragments: Fragments) -> None:
        self.topics, self._fragments = Topics(), fragments
        run = asyncio.get_running_loop().run_in_executor
        # Two threads, so that a stream that connects does not wait behind another's write.
        self._read = partial(run, ThreadPoolExecutor(1, "stream-reader"))
        self._in_thread = partial(run, ThreadPoolExecutor(1, "stream-writer"))

    async def versions(self, game_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Before sending anything, may raise NoSuchGame."""
        # Subscribe first and read second, so that no change can fall between the two.
        with self.topics.subscribe([game_id]) as subscription:
            version, needs_presence = await self._read(live.read_state, game_id)
            self.topics.publish(Change(game_id, version))
            sent = -1
            reminder: asyncio.TimerHandle | None = None

            async def events() -> bytes:
                nonlocal sent, needs_presence, reminder
                # Before the first event, so that a client that has had it counts as there.
                if needs_presence:
                    headers = scope["headers"]
                    again_in = await self._in_thread(live.report_presence, game_id, headers)
                    needs_presence = again_in is not None
                    if reminder:
                        reminder.cancel()
                    if again_in is not None and again_in < HEARTBEAT_SECONDS:
                        loop = asyncio.get_running_loop()
                        reminder = loop.call_later(again_in, subscription.wakeup.set)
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
        """A fragment that no change brings is fetched as its page would, with the same cookies."""
        scope = scope | {"headers": [*scope["headers"], *PUSHING_HEADERS]}
        opened_at, is_new = timezone.now(), True
        topics = {topic for follow in follows for topic in follow.topics}
        with self.topics.subscribe(list(topics)) as subscription:

            async def events() -> bytes:
                nonlocal is_new
                changes, subscription.changes = subscription.changes, {}
                found = []
                for follow in follows:
                    if is_new:
                        found.append(await self._catch_up(follow, scope))
                    if follow.path and (change := _change_to(follow, changes)):
                        found.append(await self._event_for(change, follow, page, scope))
                is_new = False
                for follow in follows:
                    self._report_delay(follow, opened_at)
                return "".join(found).encode()

            await self._run(subscription, events, scope, receive, send)

    async def _catch_up(self, follow: Follow, scope: Scope) -> str:
        """Anything may have changed between drawing the page and subscribing.

        A stranger's page is always fetched: that names its audience before the next move.
        """
        if follow.peek and len(follow.topics) == 1 and has_credentials(scope):
            version = await self._read(live.peek, follow.peek, min(follow.topics))
            if version == follow.version:
                return ""
            if version == EMPTY:
                return _fragment_event(follow, EMPTY, as_text("", b""))
        return await self._fetch(follow, scope)

    def _report_delay(self, follow: Follow, opened_at: datetime) -> None:
        """Only time that the site took counts, so a player gains nothing by connecting late."""
        if not follow.turn:
            return
        (game_id, turn, changed_at), follow.turn = follow.turn.split(), ""
        delay = timezone.now() - max(datetime.fromisoformat(changed_at), opened_at)
        if delay >= LEAST_DELAY_GIVEN_BACK:
            # Not awaited, as that would delay the push further.
            self._in_thread(live.report_delay, game_id, int(turn), delay)

    async def _event_for(self, change: Change, follow: Follow, page: str, scope: Scope) -> str:
        if change.version is None:
            return await self._fetch(follow, scope)
        version = str(change.version)
        if follow.version == version:
            return ""
        if event := _without_drawing(follow, change, page):
            follow.version = version
            return f"event: {event}\ndata: {follow.number} {version} {change.patch}\n\n"
        if follow.reader and hmac.compare_digest(follow.reader, change.reader):
            return _fragment_event(follow, version, change.drawing, change.turn)
        return await self._fetch(follow, scope)

    async def _fetch(self, follow: Follow, scope: Scope) -> str:
        query = urlencode({"version": follow.version}).encode()
        answer = await self._fragments.fetch(scope | {"path": follow.path, "query_string": query})
        follow.reader = answer.header(READER_HEADER)
        if not answer.version:
            if answer.status < 500:
                follow.path = ""  # It is gone, or is not for this reader.
            return f"event: failed\ndata: {follow.number}\n\n"
        if answer.status != 200:
            follow.version = answer.version
            return ""
        return _fragment_event(follow, answer.version, answer.as_text, answer.header(TURN_HEADER))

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


def _fragment_event(follow: Follow, version: str, text: str, turn: str = "") -> str:
    follow.version, follow.turn = version, turn
    return f"data: {follow.number} {version} {text}\n\n"


def _change_to(follow: Follow, changes: dict[str, Change]) -> Change | None:
    """One change, however many of the fragment's topics have had one."""
    found = [changes[topic] for topic in follow.topics if topic in changes]
    if len(found) > 1:
        return Change(found[0].topic)  # With no version, so that the view is asked.
    return found[0] if found else None


def _without_drawing(follow: Follow, change: Change, page: str) -> str:
    """The kind of event that tells this page of the change, if it needs no new fragment."""
    if page and change.page == page:
        return "yours"
    is_next = change.version is not None and follow.version == str(change.version - 1)
    return "patch" if change.patch and is_next else ""


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
