"""Telling the event streams, in this process and in others, that something has changed.

A topic is what a stream follows: a game's public id, or any other name with no spaces.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
    # The new fragment for one reader, drawn with the change: see `games.web.fragments`.
    reader: str = ""
    drawing: str = ""
    turn: str = ""

    def __str__(self) -> str:
        return json.dumps(self)

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*json.loads(text))


# Each is called on the thread that committed the change.
listeners: list[Callable[[Change], None]] = []
_held: ContextVar[list[Change] | None] = ContextVar("held", default=None)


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


def can_be_held_back() -> bool:
    """PostgreSQL tells of a change by itself, as it commits."""
    return bool(listeners) and connection.vendor == "sqlite"


@contextmanager
def held_back() -> Iterator[list[Change]]:
    """Collect the changes that commit in this block, which may edit them, and then tell of them."""
    held: list[Change] = []
    token = _held.set(held)
    try:
        yield held
    finally:
        _held.reset(token)
        for change in held:
            _tell(change)


def _publish(change: Change) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(change)])
    if listeners:
        transaction.on_commit(partial(_tell, change))


def _tell(change: Change) -> None:
    if (held := _held.get()) is not None:
        held.append(change)
        return
    for listener in listeners:
        listener(change)
