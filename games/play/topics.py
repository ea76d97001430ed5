"""Who in this process follows which topic, and noticing changes that were made elsewhere."""

import asyncio
import logging
import threading
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from games.changes import CHANNEL, Change
from games.models import Game

logger = logging.getLogger(__name__)

# In case a change was missed, every followed game is read again this often.
REREAD_SECONDS = 30
# On SQLite, for changes by processes that `treehouse` did not start. Its own tell each other.
POLL_SECONDS = 0.25
# `changed_at` is set a little before its transaction commits.
COMMIT_LAG = timedelta(seconds=2)


@dataclass(slots=True, eq=False)
class Subscription:
    wakeup: asyncio.Event = field(default_factory=asyncio.Event)
    # The latest change to each topic, until the subscriber takes it.
    changes: dict[str, Change] = field(default_factory=dict)


@dataclass(slots=True)
class _Topic:
    version: int = -1
    subscriptions: set[Subscription] = field(default_factory=set)


class Topics:
    """Make it, and call it, on the event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._topics: dict[str, _Topic] = {}
        self.closed = threading.Event()
        threading.Thread(target=self._watch, name="database-watcher", daemon=True).start()

    @contextmanager
    def subscribe(self, names: Collection[str]) -> Iterator[Subscription]:
        subscription = Subscription()
        for name in set(names):
            self._topics.setdefault(name, _Topic()).subscriptions.add(subscription)
        try:
            yield subscription
        finally:
            for name in set(names):
                self._topics[name].subscriptions.remove(subscription)
                if not self._topics[name].subscriptions:
                    del self._topics[name]

    def publish(self, *changes: Change) -> None:
        """A change may come by several ways. If it has a version, only the first counts."""
        for change in filter(self._is_news, changes):
            topic = self._topics[change.topic]
            topic.version = topic.version if change.version is None else change.version
            for subscription in topic.subscriptions:
                subscription.changes[change.topic] = change
                subscription.wakeup.set()

    def close(self) -> None:
        """Wake every subscriber for the last time. Browsers connect again by themselves."""
        self.closed.set()
        for topic in self._topics.values():
            for subscription in topic.subscriptions:
                subscription.wakeup.set()

    def _is_news(self, change: Change) -> bool:
        topic = self._topics.get(change.topic)
        return topic is not None and (change.version is None or change.version > topic.version)

    # All below runs on the watcher's thread, which only reads `_topics`.

    def _found(self, changes: Iterable[Change]) -> None:
        if (news := list(filter(self._is_news, changes))) and not self.closed.is_set():
            self._loop.call_soon_threadsafe(self.publish, *news)

    def _watch(self) -> None:
        watch = self._listen if connection.vendor == "postgresql" else self._poll
        while not self.closed.is_set():
            try:
                watch(time.monotonic() + REREAD_SECONDS)
            except Exception:
                logger.exception("Could not watch for changes to games.")
                connection.close()
                self.closed.wait(0.5)
        connection.close()

    def _listen(self, until: float) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"LISTEN {CHANNEL}")
        self._found(self._read_all())
        with connection.wrap_database_errors:
            for notice in connection.connection.notifies(timeout=until - time.monotonic()):
                self._found([Change.parse(notice.payload)])

    def _poll(self, until: float) -> None:
        """Publish one poll late, so that a move which is still being drawn is published first."""
        last_look = timezone.now()
        news = list(self._read_all())
        while not self.closed.wait(POLL_SECONDS):
            self._found(news)
            if time.monotonic() >= until:
                return
            since, last_look = last_look - COMMIT_LAG, timezone.now()
            recent = _versions(changed_at__gte=since) if self._topics else []
            news = list(filter(self._is_news, recent))

    def _read_all(self) -> Iterator[Change]:
        names, batch = list(self._topics), 500
        for start in range(0, len(names), batch):
            yield from _versions(public_id__in=names[start : start + batch])


def _versions(**conditions: object) -> list[Change]:
    games = Game.objects.filter(**conditions).order_by()
    return [Change(*row) for row in games.values_list("public_id", "version")]
