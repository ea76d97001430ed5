import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

from django.db import connection, transaction

_sqlite_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """Run a transaction that writes. Use it in place of `transaction.atomic()`.

    SQLite lets a waiting writer sleep and try again, so under load some starve. Queueing on a
    lock is fair and prompt. A transaction that is already open holds SQLite's own lock, and must
    not queue behind a thread that is waiting for it.
    """
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _turn_to_write() if must_queue else nullcontext(), transaction.atomic():
        yield


@contextmanager
def _turn_to_write() -> Iterator[None]:
    """Queue behind this process's other threads, and then behind the other processes."""
    with _sqlite_writer:
        descriptor = _lock_file(os.getpid(), str(connection.settings_dict["NAME"]))
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        try:
            yield
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)


@cache
def _lock_file(process_id: int, database: str) -> int:
    """One for each process, since a descriptor that is inherited shares its lock."""
    return os.open(f"{database}-queue", os.O_RDONLY | os.O_CREAT, 0o600)
