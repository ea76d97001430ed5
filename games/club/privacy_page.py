"""The privacy page: each feature's statements, and the owner's own words."""

from datetime import timedelta

from django.conf import settings

from games.club import daily_backups, identity
from games.registry.personal_data import SECTIONS
from games.registry.privacy import STATEMENTS


def unexplained_sections() -> list[str]:
    explained = {name for statement in STATEMENTS for name in statement.sections}
    return [name for name in SECTIONS if name not in explained]


def context() -> dict[str, object]:
    backups_last = timedelta(days=settings.BACKUPS_KEPT if daily_backups.are_made() else 0)
    return {
        "statements": STATEMENTS,
        "backup_seconds": int(backups_last.total_seconds()),
        "privacy_note": identity.stored().privacy_note,
    }
