"""Keeping the site's secrets from the machine's other users: its key, dice and password hashes."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks

SECRET_KEY_FILE = "secret-key"


def stored_secret_key(folder: Path) -> str:
    """Return the folder's key, making it if need be. Processes that race all get the same one."""
    file = folder / SECRET_KEY_FILE
    if file.exists() and (key := file.read_text().strip()):
        return key
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(file, "a+", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        locks.lock(stream, locks.LOCK_EX)
        stream.seek(0)
        if not (key := stream.read().strip()):
            key = secrets.token_urlsafe(50)
            stream.write(f"{key}\n")
            stream.flush()
            os.fsync(stream.fileno())
    return key


GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def protect() -> None:
    """Make private each file that this process creates, and each that already holds secrets."""
    os.umask(GROUP_AND_OTHERS)
    backups = settings.DATA_DIR / "backups"
    paths = [settings.DATA_DIR / SECRET_KEY_FILE, backups]
    with suppress(OSError):
        paths += backups.glob("*.backup")
    # After a move to PostgreSQL, the SQLite file is still in the data folder.
    databases = {settings.DATA_DIR / "treehouse.sqlite3"}
    if "sqlite" in settings.DATABASES["default"]["ENGINE"]:
        databases.add(settings.DATABASES["default"]["NAME"])
    paths += [Path(f"{file}{end}") for file in databases for end in ("", "-wal", "-shm")]
    for path in paths:
        with suppress(OSError):  # It is missing, or is not ours to change, as on a read-only mount.
            if (mode := stat.S_IMODE(path.stat().st_mode)) & GROUP_AND_OTHERS:
                path.chmod(mode & ~GROUP_AND_OTHERS)
