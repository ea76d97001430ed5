"""What the desk knows of backups. The `treehouse_site` package makes them."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.club import identity
from games.registry.desk import Act

COPY_DUE_AFTER = timedelta(days=30)

DOWNLOADED = Act("backup-downloaded", _("Downloaded a backup"))
COPIED = Act("backup-copied", _("Said that a backup is kept elsewhere"))

# The cause of a failure begins with this if the database itself is at fault.
DAMAGED = "The database is damaged"


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def are_made() -> bool:
    return bool(settings.BACKUPS_KEPT)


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


def note_copy_elsewhere() -> None:
    identity.change(backup_downloaded_at=timezone.now())


def copy_is_due() -> bool:
    """Whether none has left this machine for a month, or in the month since the first account."""
    first_account = User.objects.order_by("pk").values_list("date_joined", flat=True)
    since = identity.stored().backup_downloaded_at or first_account.first()
    return since is not None and timezone.now() - since > COPY_DUE_AFTER
