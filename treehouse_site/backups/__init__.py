"""Backing a site up, and restoring it.

A backup is a zip file of the site's keys and a SQLite copy of its database, whichever database
the site runs on. So the same two commands also move a site between SQLite and PostgreSQL.
"""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from treehouse_site import schema, startup
from treehouse_site.backups import databases
from treehouse_site.keys import SECRET_KEY_FILE

DATABASE_FILE = "treehouse.sqlite3"
DRAFT_PREFIX = ".treehouse-"


def back_up(file: Path) -> None:
    """Write a backup of one moment of the site, which may be serving meanwhile."""
    if file.exists() and not _is_backup(file):
        raise CommandError(f"{file} exists and is not a Treehouse backup: choose another name.")
    if not databases.exists():
        raise CommandError(
            "There is no site to back up here: set TREEHOUSE_DATA_DIR and DATABASE_URL "
            "as they are set for the server."
        )
    # Beside the file, so that it appears whole or not at all. /tmp may be small, too.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=DRAFT_PREFIX) as folder:
        snapshot, draft = Path(folder, DATABASE_FILE), Path(folder, "backup.zip")
        _snapshot(snapshot)
        draft.touch(mode=0o600)
        with draft.open("wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(snapshot, DATABASE_FILE)
                archive.writestr(SECRET_KEY_FILE, settings.SECRET_KEY)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)


def restore(file: Path, *, overwrite: bool) -> None:
    """Make the site what the backup holds. Nothing changes unless the whole backup is sound."""
    file.stat()  # A missing file deserves its own message.
    if not _is_backup(file):
        raise CommandError(f"{file} is not a Treehouse backup, or is cut short.")
    startup.check_data_folder()
    on_sqlite = connection.vendor == "sqlite"
    home = Path(connection.settings_dict["NAME"]).parent if on_sqlite else settings.DATA_DIR
    with (
        startup.startup_lock(),
        tempfile.TemporaryDirectory(dir=home, prefix=".restore-") as folder,
    ):
        if startup.site_is_running():
            raise CommandError("Treehouse is running on this data: stop it, then restore.")
        if not overwrite and databases.holds_data():
            raise CommandError(
                "This site already has data, and a restore would erase it: "
                "add --force if you mean that."
            )
        snapshot, key = Path(folder, DATABASE_FILE), Path(folder, SECRET_KEY_FILE)
        _unpack(file, snapshot, key)
        with databases.attached(snapshot) as backup:
            if schema.is_newer(backup):
                raise CommandError(
                    f"{file} was made by a newer version of Treehouse: upgrade first."
                )
            schema.migrate(backup)
            if not on_sqlite:
                schema.migrate()
                databases.copy_rows(backup, DEFAULT_DB_ALIAS)
        if on_sqlite:
            _replace_sqlite(snapshot)
        shutil.move(key, settings.DATA_DIR / SECRET_KEY_FILE)


def _is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return {DATABASE_FILE, SECRET_KEY_FILE} <= set(archive.namelist())
    except zipfile.BadZipFile:
        return False


def _snapshot(file: Path) -> None:
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connection.wrap_database_errors, closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)  # In one step, which is one read transaction.
        return
    if not schema.is_current():
        raise CommandError(
            "The database was made by another version of Treehouse: back it up with that version, "
            "or with pg_dump."
        )
    with databases.attached(file) as backup:
        schema.migrate(backup)
        databases.copy_rows(DEFAULT_DB_ALIAS, backup)


def _unpack(file: Path, snapshot: Path, key: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            for member in (snapshot, key):
                member.touch(mode=0o600)
                with archive.open(member.name) as packed, member.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                    unpacked.flush()
                    os.fsync(unpacked.fileno())
        with closing(sqlite3.connect(snapshot)) as copy:
            if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise DatabaseError(verdict)
            copy.execute("SELECT 1 FROM games_game LIMIT 1")
    except (zipfile.BadZipFile, zlib.error, EOFError, sqlite3.DatabaseError, DatabaseError):
        raise CommandError(f"{file} is damaged, so nothing was restored.") from None


def _replace_sqlite(snapshot: Path) -> None:
    """Swap whole files, which works even when the old database is too damaged to open."""
    connection.close()
    live = connection.settings_dict["NAME"]
    for suffix in ("-wal", "-shm"):
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    snapshot.replace(live)
