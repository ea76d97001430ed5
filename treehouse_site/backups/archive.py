"""The backup file: writing it, checking it and unpacking it."""

import hashlib
import os
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from treehouse_site.server.private_files import SECRET_KEY_FILE

DATABASE_FILE = "treehouse.sqlite3"


def is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return {DATABASE_FILE, SECRET_KEY_FILE} <= set(archive.namelist())
    except zipfile.BadZipFile:
        return False


def digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def made_at(file: Path) -> datetime:
    """From inside the archive, as copying a file may change its own time."""
    with zipfile.ZipFile(file) as archive:
        return datetime(*archive.getinfo(DATABASE_FILE).date_time, tzinfo=UTC)


def pack(snapshot: Path, file: Path) -> None:
    file.touch(mode=0o600)
    with file.open("wb") as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(snapshot, DATABASE_FILE)
            archive.writestr(SECRET_KEY_FILE, settings.SECRET_KEY)
        stream.flush()
        os.fsync(stream.fileno())
    with zipfile.ZipFile(file) as archive:
        if archive.testzip():
            raise CommandError("The backup could not be read back: check its disk.")


def unpack(file: Path, snapshot: Path, key: Path) -> None:
    damaged = CommandError(f"{file} is damaged, so nothing was restored.")
    try:
        with zipfile.ZipFile(file) as archive:
            for member in (snapshot, key):
                member.touch(mode=0o600)
                with archive.open(member.name) as packed, member.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                    unpacked.flush()
                    os.fsync(unpacked.fileno())
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise damaged from None
    # A backup whose rows can all be read is better than none, even if an index is wrong.
    if first_fault(snapshot, thorough=False):
        raise damaged


def first_fault(snapshot: Path, *, thorough: bool) -> str:
    """Return "" for a sound database. A thorough check adds its indexes and foreign keys."""
    try:
        with closing(sqlite3.connect(snapshot)) as copy:
            check = "PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)"
            if (verdict := copy.execute(check).fetchone()[0]) != "ok":
                return str(verdict).splitlines()[-1]
            copy.execute("SELECT 1 FROM games_game LIMIT 1")
            if thorough and (orphan := copy.execute("PRAGMA foreign_key_check").fetchone()):
                return f"a row of {orphan[0]} points at a missing row of {orphan[2]}"
    except sqlite3.DatabaseError as error:
        return str(error)
    return ""
