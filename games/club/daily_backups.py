"""A backup each day, on SQLite. They are kept in the data folder, and the oldest are deleted."""

import logging
import shutil
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import Error, connection

from treehouse_site.backups import databases, saving

logger = logging.getLogger(__name__)

# A backup must never be what fills the disk on which moves are stored.
SPARE_BYTES = 50 * 1024**2


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def are_made() -> bool:
    return connection.vendor == "sqlite" and settings.BACKUPS_KEPT > 0


def kept() -> list[Path]:
    """Oldest first. Any other file in the folder is the operator's, and is left alone."""
    return sorted(folder().glob("daily-????-??-??.backup"))


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime, UTC)


def make_if_due(now: datetime) -> None:
    file = folder() / f"daily-{now:%Y-%m-%d}.backup"
    if not are_made() or file.exists():
        return
    with (settings.DATA_DIR / ".backup-lock").open("w") as lock:
        # Another worker may be making it, or may just have done so.
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB) or file.exists():
            return
        try:
            with saving.noting_failure():
                if databases.holds_data():
                    _make(file)
        except (CommandError, Error, OSError) as error:
            logger.error("The daily backup failed, and will be tried again: %s", error)


def _make(file: Path) -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    for left_by_a_crash in folder().glob(f"{saving.DRAFT_PREFIX}*"):
        shutil.rmtree(left_by_a_crash)
    # A copy of the database and the archive made from it are there at the same time.
    needed = 2 * Path(connection.settings_dict["NAME"]).stat().st_size + SPARE_BYTES
    if shutil.disk_usage(folder()).free < needed:
        raise CommandError(f"It needs {needed // 1024**2} MB of free disk.")
    saving.back_up(file)  # If it fails, no older one is deleted.
    others = [each for each in reversed(kept()) if each != file]
    for old in others[settings.BACKUPS_KEPT - 1 :]:
        old.unlink()
