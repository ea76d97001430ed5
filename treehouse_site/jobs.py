"""A backup each day. They are kept in the data folder, and the oldest are deleted."""

import logging
import shutil
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import Error

from games.club import daily_backups
from games.registry import jobs
from treehouse_site.backups import databases, saving

logger = logging.getLogger(__name__)


def back_up_if_due(now: datetime) -> None:
    file = daily_backups.folder() / f"daily-{now:%Y-%m-%d}.backup"
    if not daily_backups.are_made() or file.exists():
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
    daily_backups.folder().mkdir(mode=0o700, exist_ok=True)
    for left_by_a_crash in daily_backups.folder().glob(f"{saving.DRAFT_PREFIX}*"):
        shutil.rmtree(left_by_a_crash)
    saving.back_up_from_server(file)  # If it fails, no older one is deleted.
    others = [each for each in reversed(daily_backups.kept()) if each != file]
    for old in others[settings.BACKUPS_KEPT - 1 :]:
        old.unlink()


jobs.register(
    jobs.Job("backups", lambda now, stop: back_up_if_due(now), every=10 * 60, retry_after=60)
)
