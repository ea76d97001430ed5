"""Making a backup that is known to be sound, and remembering a failure for the desk."""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, IntegrityError, connection

from games.club.daily_backups import DAMAGED, failure_file
from games.club.models import Backup
from games.models.transactions import writing
from treehouse_site.backups import archive, databases
from treehouse_site.server import schema

DRAFT_PREFIX = ".treehouse-"
# A backup must never be what fills the disk on which moves are stored.
SPARE_BYTES = 50 * 1024**2


class Damaged(CommandError):
    def __init__(self, fault: str) -> None:
        super().__init__(
            f"{DAMAGED} ({fault}), so no backup was made and the earlier ones are untouched."
        )


class NothingTried(CommandError):
    """A slip at the command line, which says nothing about the site's backups."""


def back_up(file: Path) -> None:
    """Write a checked backup of one moment of the site, which may be serving meanwhile."""
    if file.exists() and not archive.is_backup(file):
        raise NothingTried(f"{file} exists and is not a Treehouse backup: choose another name.")
    if not databases.exists():
        raise NothingTried(
            "There is no site to back up here: set TREEHOUSE_DATA_DIR and DATABASE_URL "
            "as they are set for the server."
        )
    # Beside the file, so that it appears whole or not at all. /tmp may be small, too.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=DRAFT_PREFIX) as folder:
        snapshot, draft = Path(folder, archive.DATABASE_FILE), Path(folder, "backup.zip")
        _snapshot(snapshot)
        # SQLite copies pages without reading their rows, so it copies damage too.
        if fault := archive.first_fault(snapshot, thorough=True):
            raise Damaged(fault)
        archive.pack(snapshot, draft)
        draft.replace(file)
    forget_failure()
    digest = archive.digest(file)
    with suppress(Error), writing():  # A database that is not migrated yet has no such table.
        Backup.objects.get_or_create(digest=digest)


def back_up_from_server(file: Path) -> None:
    """`back_up`, for a process whose other threads use the database meanwhile."""
    # A copy of the database and the archive made from it are there at the same time.
    needed = 2 * databases.size() + SPARE_BYTES
    if shutil.disk_usage(file.parent).free < needed:
        raise CommandError(f"It needs {needed // 1024**2} MB of free disk.")
    if connection.vendor == "sqlite":
        back_up(file)
        return
    # Copying PostgreSQL routes every query of its process to the copy, so it gets its own.
    command = [sys.executable, "-m", "treehouse_site", "backup", str(file)]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        raise CommandError(done.stderr.strip().rpartition("\n")[2])


@contextmanager
def noting_failure() -> Iterator[None]:
    """Keep the cause of a failure in a file, since the database may be that cause."""
    try:
        yield
    except NothingTried:
        raise
    except (CommandError, Error, OSError) as error:
        failure = Damaged(str(error).partition("\n")[0]) if _is_damage(error) else error
        with suppress(OSError):
            failure_file().write_text(str(failure))
        if failure is error:
            raise
        raise failure from error


def forget_failure() -> None:
    with suppress(OSError):
        failure_file().unlink()


def _is_damage(error: Exception) -> bool:
    """By SQLite's error name, or PostgreSQL's codes for corrupt data and a corrupt index."""
    if isinstance(error, IntegrityError):  # The copy refuses rows that break a constraint.
        return True
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    return isinstance(error, Error) and code.startswith(
        ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002")
    )


def _snapshot(file: Path) -> None:
    if connection.vendor == "sqlite":
        # Not Django's connection: if that were in a transaction, the copy would wait for ever.
        with (
            connection.wrap_database_errors,
            closing(sqlite3.connect(connection.settings_dict["NAME"])) as live,
            closing(sqlite3.connect(file)) as copy,
        ):
            live.backup(copy)  # In one step, which is one read transaction.
        return
    if not schema.is_current():
        raise CommandError(
            "The database was made by another version of Treehouse: back it up with that version, "
            "or with pg_dump."
        )
    with databases.attached(file) as backup:
        schema.migrate(backup)
        databases.copy_rows(DEFAULT_DB_ALIAS, backup)
