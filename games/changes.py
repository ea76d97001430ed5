"""Telling the event streams, in this process and in others, that something has changed.

A topic is what a stream follows: a game's public id, or any other name with no spaces.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple, Protocol, Self

from django.db import connection, transaction

CHANNEL = "treehouse_games"

# The id of the open page whose request is being served, if it gave one.
acting_page: ContextVar[str] = ContextVar("acting_page", default="")


class Change(NamedTuple):
    topic: str
    version: int | None = None
    # This page made the change, and has the result in its own answer.
    page: str = ""
    # NAME=VALUE, if the last version's drawing still holds but for this `data-` attribute.
    patch: str = ""

    def __str__(self) -> str:
        version = "" if self.version is None else self.version
        return f"{self.topic} {version} {self.page} {self.patch}"

    @classmethod
    def parse(cls, text: str) -> Self:
        topic, version, page, patch = [*text.split(" "), "", ""][:4]
        return cls(topic, int(version) if version else None, page, patch)


# Each is called on the thread that committed the change.
listeners: list[Callable[[Change], None]] = []


class Versioned(Protocol):
    @property
    def public_id(self) -> str: ...

    @property
    def version(self) -> int: ...


def announce(game: Versioned, patch: str = "") -> None:
    """Wake the game's event streams if, and when, the current transaction commits."""
    _publish(Change(game.public_id, game.version, acting_page.get(), patch))


def announce_topic(topic: str) -> None:
    """Likewise for anything else that a page can follow: see docs/server.md."""
    _publish(Change(topic))


def _publish(change: Change) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(change)])
    for listener in listeners:
        transaction.on_commit(partial(listener, change))
