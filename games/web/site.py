"""The site's own name, logo, language and access, for any process to read with no query.

The database holds them, and `games.club.identity` keeps a copy in a file in the data folder.
Each reading checks that file's timestamp, so a change shows at once in every process.
"""

import json
import os
import time
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse

FILE = "site.json"
# Announced with each change, so that other machines refresh their copies.
TOPIC = "site"
NO_MAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"


@dataclass(frozen=True)
class Site:
    own_name: str = ""
    welcome: str = ""
    contact: str = ""
    language: str = ""
    # A digest of the logo, or "" if there is none.
    logo: str = ""
    members_only: bool = False
    # When it was last rewound to a backup, in ISO 8601, or "" if it never was.
    restored: str = ""
    # Nobody may send or read chat of any kind.
    chat_off: bool = False
    # The desk's mail server, encrypted by `games.notify.server`, or "" if there is none.
    sealed_mail_server: str = ""

    @property
    def name(self) -> str:
        return self.own_name or "Treehouse"

    @property
    def full_name(self) -> str:
        return self.own_name or "Treehouse Online"

    @property
    def mail_is_fixed(self) -> bool:
        """Whether the server's settings say where mail goes. They overrule the desk."""
        return bool(settings.EMAIL_URL_IS_SET or settings.OUTBOX_BACKEND != NO_MAIL_BACKEND)

    @property
    def uses_desks_mail_server(self) -> bool:
        return bool(self.sealed_mail_server) and not self.mail_is_fixed

    @property
    def sends_mail(self) -> bool:
        """Ask this before offering or promising anything that needs mail."""
        return bool(settings.OUTBOX_BACKEND != NO_MAIL_BACKEND) or self.uses_desks_mail_server

    @property
    def sends_notices(self) -> bool:
        """By mail, or by push, which a phone allows only over HTTPS."""
        return self.sends_mail or settings.SITE_URL.startswith("https://")

    @property
    def restored_at(self) -> datetime | None:
        return datetime.fromisoformat(self.restored) if self.restored else None

    @property
    def logo_url(self) -> str:
        return self._logo_as("mark")

    @property
    def preview_url(self) -> str:
        return self._logo_as("preview") or _stock_picture("preview")

    def icon_url(self, size: int = 192) -> str:
        return self._logo_as(f"icon-{size}") or _stock_picture(f"icon-{size}")

    def _logo_as(self, variant: str) -> str:
        return reverse("logo", args=[self.logo, variant]) if self.logo else ""


# Stands in for a missing or unreadable copy, which must never open a closed site.
UNKNOWN = Site(members_only=True)


def current() -> Site:
    path = f"{settings.DATA_DIR}/{FILE}"
    try:
        status = os.stat(path)  # noqa: PTH116 (pathlib costs more than the call itself)
        return _read(path, status.st_ino, status.st_mtime_ns)
    except (OSError, KeyError, ValueError):
        return UNKNOWN


def store(site: Site) -> None:
    """Replace the copy, whole or not at all. The caller keeps other writers out."""
    path = settings.DATA_DIR / FILE
    draft = path.with_suffix(".draft")
    try:
        draft.write_text(json.dumps(asdict(site)))
    except OSError:
        if site.members_only:  # The disk may be full, and the old copy may say "open".
            path.unlink(missing_ok=True)
        raise
    now = time.time_ns()  # The kernel's own timestamps are milliseconds apart.
    os.utime(draft, ns=(now, now))
    draft.replace(path)


@lru_cache(maxsize=1)
def _read(path: str, *version: int) -> Site:
    stored = json.loads(Path(path).read_text())
    return Site(**{field.name: stored[field.name] for field in fields(Site)})


@cache
def _stock_picture(name: str) -> str:
    return static(f"web/img/{name}.png")
