import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction

_sqlite_writer = threading.RLock()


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
