"""Server-sent events: `/games/ID/events` tells each open page the game's version as it changes.

An idle stream is a parked coroutine, with no thread and no database connection. A change made in
this process wakes it as it commits. One watcher thread detects those of other processes.
"""

import asyncio
import logging
import re
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.dispatch import Signal
from django.utils import timezone

from games.models import Game, Status
from games.play import changes

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Versions = Iterable[tuple[str, int]]
Headers = Sequence[tuple[bytes, bytes]]

ROUTE = re.compile(r"/games/(?P<game_id>[A-Za-z0-9]{1,64})/events")
HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # Or nginx would hold events back.
]
# Proxies commonly drop a connection that has been silent for a minute.
HEARTBEAT_SECONDS = 25
# In case a change was missed, every followed game is read again this often.
REREAD_SECONDS = 30
# `changed_at` is set a little before its transaction commits.
COMMIT_LAG = timedelta(seconds=2)

# game, headers: a stream is open on a game that `needs_presence`. Repeated at each heartbeat.
stream_is_open = Signal()


@dataclass(slots=True)
class _Followed:
    version: int = -1
    wakeups: set[asyncio.Event] = field(default_factory=set)


class Streams:
    """All the open streams of one process. Make it, and call it, on the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._followed: dict[str, _Followed] = {}
        self._closed = threading.Event()
        self._reader = ThreadPoolExecutor(1, "stream-reader")
        changes.listeners.append(self._on_change)
        threading.Thread(target=self._watch, name="stream-watcher", daemon=True).start()

    async def serve(
        self, game_id: str, receive: Receive, send: Send, headers: Headers = ()
    ) -> None:
        """Stream until the client leaves. Before sending anything, may raise Game.DoesNotExist."""
        # Follow first and read second, so that no change can fall between the two.
        with self._following(game_id) as (game, wakeup):
            in_thread = partial(self._loop.run_in_executor, self._reader)
            version, waiting = await in_thread(_read_state, game_id)
            # Before the first event, so that a client that has had it already counts as there.
            needs_presence = waiting and await in_thread(_report_presence, game_id, headers)
            self._wake([(game_id, version)])
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            gone = asyncio.create_task(_disconnection(receive))
            gone.add_done_callback(lambda _: wakeup.set())
            sent = -1
            try:
                while not (gone.done() or self._closed.is_set()):
                    wakeup.clear()
                    chunk = b"data: %d\n\n" % game.version if game.version > sent else b":\n\n"
                    sent = game.version
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                    if needs_presence:
                        needs_presence = await in_thread(_report_presence, game_id, headers)
                    heartbeat = self._loop.call_later(HEARTBEAT_SECONDS, wakeup.set)
                    await wakeup.wait()
                    heartbeat.cancel()
                if not gone.done():
                    await send({"type": "http.response.body", "body": b""})
            finally:
                gone.cancel()

    def close(self) -> None:
        """End every stream. Browsers connect again by themselves."""
        self._closed.set()
        changes.listeners.remove(self._on_change)
        for game in self._followed.values():
            for wakeup in game.wakeups:
                wakeup.set()

    @contextmanager
    def _following(self, game_id: str) -> Iterator[tuple[_Followed, asyncio.Event]]:
        game, wakeup = self._followed.setdefault(game_id, _Followed()), asyncio.Event()
        game.wakeups.add(wakeup)
        try:
            yield game, wakeup
        finally:
            game.wakeups.remove(wakeup)
            if not game.wakeups:
                del self._followed[game_id]

    def _wake(self, versions: Versions) -> None:
        for game_id, version in versions:
            if (game := self._followed.get(game_id)) and version > game.version:
                game.version = version
                for wakeup in game.wakeups:
                    wakeup.set()

    # All below runs on other threads, which only read `_followed`.

    def _on_change(self, game_id: str, version: int) -> None:
        self._on_changes([(game_id, version)])

    def _on_changes(self, versions: Versions) -> None:
        news = [
            (game_id, version)
            for game_id, version in versions
            if (game := self._followed.get(game_id)) and version > game.version
        ]
        if news and not self._closed.is_set():
            self._loop.call_soon_threadsafe(self._wake, news)

    def _watch(self) -> None:
        watch = self._listen if connection.vendor == "postgresql" else self._poll
        while not self._closed.is_set():
            try:
                watch(time.monotonic() + REREAD_SECONDS)
            except Exception:
                logger.exception("Could not watch for changes to games.")
                connection.close()
                self._closed.wait(0.5)
        connection.close()

    def _listen(self, until: float) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {changes.CHANNEL}")
        self._reread_all()
        with connection.wrap_database_errors:
            for notice in connection.connection.notifies(timeout=until - time.monotonic()):
                game_id, version = notice.payload.split()
                self._on_change(game_id, int(version))

    def _poll(self, until: float) -> None:
        # With one web process, only background work changes a game from outside.
        pause = 0.1 if settings.WEB_WORKERS == 1 else 0.02
        last_look = timezone.now()
        self._reread_all()
        while time.monotonic() < until and not self._closed.wait(pause):
            since, last_look = last_look - COMMIT_LAG, timezone.now()
            if self._followed:
                self._on_changes(_versions(changed_at__gte=since))

    def _reread_all(self) -> None:
        game_ids, batch = list(self._followed), 500
        for start in range(0, len(game_ids), batch):
            self._on_changes(_versions(public_id__in=game_ids[start : start + batch]))


def _versions(**conditions: object) -> Versions:
    return Game.objects.filter(**conditions).order_by().values_list("public_id", "version")


def _read_state(game_id: str) -> tuple[int, bool]:
    """The game's version, and whether it has yet to begin."""
    close_old_connections()
    version, status = Game.objects.values_list("version", "status").get(public_id=game_id)
    return version, status == Status.WAITING


def _report_presence(game_id: str, headers: Headers) -> bool:
    """Send `stream_is_open` if the game needs it. Return whether it may need it again."""
    close_old_connections()
    try:
        game = Game.objects.find(game_id)
        if game.needs_presence:
            stream_is_open.send(Game, game=game, headers=headers)
    except Error:
        logger.warning("Could not store that a player is waiting.", exc_info=True)
        return True
    return game.needs_presence


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
