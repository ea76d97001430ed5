"""Telling the event streams, in this process and in others, that a game has changed."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from django.db import connection, transaction

CHANNEL = "treehouse_games"

# Each is called with a game's public id and version, on the thread that committed the change.
listeners: list[Callable[[str, int], None]] = []


class Versioned(Protocol):
    @property
    def public_id(self) -> str: ...

    @property
    def version(self) -> int: ...


def announce(game: Versioned) -> None:
    """Wake the game's event streams if, and when, the current transaction commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_notify(%s, %s)", [CHANNEL, f"{game.public_id} {game.version}"]
            )
    for listener in listeners:
        transaction.on_commit(partial(listener, game.public_id, game.version))
