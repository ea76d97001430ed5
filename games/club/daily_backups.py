"""What the desk knows of backups. The `treehouse_site` package makes them."""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

# The cause of a failure begins with this if the database itself is at fault.
DAMAGED = "The database is damaged"


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def are_made() -> bool:
    return connection.vendor == "sqlite" and settings.BACKUPS_KEPT > 0


def kept() -> list[Path]:
    """Oldest first. Any other file in the folder is the operator's, and is left alone."""
    return sorted(folder().glob("daily-????-??-??.backup"))


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime, UTC)


def failure_file() -> Path:
    return Path(settings.DATA_DIR) / "backup-failure"


def last_failure() -> str:
    """Why the latest backup failed, or "" if it did not."""
    try:
        return failure_file().read_text() or "?"  # A full disk leaves it empty.
    except OSError:
        return ""
