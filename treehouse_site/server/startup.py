"""What must be true before the site can serve. Each failure is one sentence."""

import errno
import socket
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection

from treehouse_site.server import failures, schema, static_files
from treehouse_site.server.private_files import stored_secret_key
from treehouse_site.settings import environment

MIGRATION_LOCK = zlib.crc32(b"treehouse migrate")


def check_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as probe:
            probe.write(b"?")
        if not environment.text("SECRET_KEY"):
            stored_secret_key(settings.DATA_DIR)  # The settings pass over a failure here.
    except OSError as error:
        if error.errno in failures.NO_ROOM:
            raise
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR} ({error.strerror}): "
            "change its permissions, or set TREEHOUSE_DATA_DIR to another folder."
        ) from None


def check_port() -> str:
    """Return the address to listen on.

    Granian binds with SO_REUSEPORT, and so would quietly share a port with another Treehouse.
    """
    host, port = settings.LISTEN_HOST, settings.LISTEN_PORT
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use on {host}: "
                "stop the program that has it, or set PORT to another."
            ) from None
        raise CommandError(
            f"Cannot listen on {host}, port {port} ({getattr(error, 'strerror', error)}): "
            "check TREEHOUSE_HOST and PORT."
        ) from None
    return str(address[0])


def prepare() -> None:
    """Migrate, and collect the static files."""
    with startup_lock():
        schema.migrate()
        static_files.collect()


@contextmanager
def startup_lock() -> Iterator[None]:
    """Lock out other instances that start on the same data folder or database."""
    with (settings.DATA_DIR / ".lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            yield
        finally:
            connection.close()  # This gives up the advisory lock.


@contextmanager
def marked_as_running() -> Iterator[None]:
    """Mark the data folder as in use, for as long as any of our processes lives."""
    with (settings.DATA_DIR / ".running").open("w") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


def site_is_running() -> bool:
    with (settings.DATA_DIR / ".running").open("w") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            return True
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:  # It may be running on another machine.
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = current_setting('application_name')"
            " AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None
