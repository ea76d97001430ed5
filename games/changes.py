"""Writing to the database, and telling whoever listens that a game has changed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Protocol

from django.db import connection, transaction

CHANNEL = "treehouse_games"

# Each is called with a game's public id and version, on the thread that committed the change.
listeners: list[Callable[[str, int], None]] = []

_sqlite_writer = threading.RLock()


class Versioned(Protocol):
    @property
    def public_id(self) -> str: ...

    @property
    def version(self) -> int: ...


@contextmanager
def writing() -> Iterator[None]:
    """Run a transaction that writes. Use it in place of `transaction.atomic()`.

    SQLite lets a waiting writer sleep and try again, so under load some starve. Queueing on a
    lock is fair. A transaction that is already open holds SQLite's own lock, and must not queue
    behind a thread that is waiting for it.
    """
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if must_queue else nullcontext(), transaction.atomic():
        yield


def announce(game: Versioned) -> None:
    """Wake the game's event streams if, and when, the current transaction commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_notify(%s, %s)", [CHANNEL, f"{game.public_id} {game.version}"]
            )
    for listener in listeners:
        transaction.on_commit(partial(listener, game.public_id, game.version))
