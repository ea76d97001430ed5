"""Keeping the site's secrets from the machine's other users: its key, dice and password hashes."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from treehouse_site.keys import SECRET_KEY_FILE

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
