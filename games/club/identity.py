"""Changing what an owner decides for the site, and keeping this machine's copy up to date."""

import hashlib
from collections.abc import Mapping

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files import locks
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games import changes
from games.club.models import Identity, LogoPicture
from games.models.transactions import writing
from games.notify.server import MailServer
from games.refusals import Conflict
from games.registry.desk import Act
from games.web import site

TEXTS_CHANGED = Act("site-changed", _("Changed the site’s details"))
LOGO_SET = Act("logo-set", _("Changed the logo"))
LOGO_REMOVED = Act("logo-removed", _("Removed the logo"))
CLOSED = Act("site-closed", _("Made the site members only"))
OPENED = Act("site-opened", _("Opened the site to everyone"))
CHAT_OFF = Act("chat-off", _("Turned chat off"))
CHAT_ON = Act("chat-on", _("Turned chat on"))


class ChangedMeanwhile(Conflict):
    message = _(
        "These details were changed after you opened this page, so yours were not saved. "
        "Save again to replace them with what you see here."
    )


def stored() -> Identity:
    """Unsaved, if the owner has never changed anything."""
    return Identity.objects.first() or Identity()


def set_texts(by: User, texts: Mapping[str, str], revision_seen: int | None) -> None:
    with writing():
        identity = _locked()
        if all(getattr(identity, field) == text for field, text in texts.items()):
            return
        if revision_seen not in (None, identity.revision):
            raise ChangedMeanwhile
        Identity.objects.update(**texts, revision=identity.revision + 1)
        TEXTS_CHANGED.log(by, subject=texts["name"])
        _publish()


def set_logo(by: User, pictures: Mapping[str, bytes]) -> None:
    """`pictures` has a PNG for each variant. With none, the logo is removed."""
    digest = hashlib.sha256(b"".join(pictures.values())).hexdigest()[:16] if pictures else ""
    with writing():
        if _locked().logo == digest:
            return
        LogoPicture.objects.all().delete()
        for variant, png in pictures.items():
            LogoPicture.objects.create(variant=variant, digest=digest, png=png)
        Identity.objects.update(logo=digest)
        (LOGO_SET if pictures else LOGO_REMOVED).log(by)
        _publish()


def set_members_only(members_only: bool) -> None:
    """Close or open the site, on every machine, also while it runs."""
    change(members_only=members_only)


def choose_access(by: User, members_only: bool) -> None:
    with writing():
        if change(members_only=members_only):
            (CLOSED if members_only else OPENED).log(by)
        change(access_chosen=True)


def set_chat_off(by: User, chat_off: bool) -> None:
    with writing():
        if change(chat_off=chat_off):
            (CHAT_OFF if chat_off else CHAT_ON).log(by)


def change(**fields: object) -> bool:
    """Store these fields of `Identity` for every machine. Return False if it had them already."""
    with writing():
        identity = _locked()
        if all(getattr(identity, name) == value for name, value in fields.items()):
            return False
        Identity.objects.update(**fields)
        _publish()
    return True


def refresh_copy() -> None:
    """Make the file that `site.current()` reads say what the database says."""
    with (settings.DATA_DIR / ".site-lock").open("w") as file:
        # Read under the lock, or a slow process could put an older copy over a newer one.
        locks.lock(file, locks.LOCK_EX)
        row = stored()
        has_mail_server = MailServer.unsealed(row.sealed_mail_server) is not None
        latest = site.Site(
            own_name=row.name,
            welcome=row.welcome,
            contact=row.contact,
            language=row.language,
            logo=row.logo,
            members_only=row.members_only,
            restored=row.restored_at.isoformat() if row.restored_at else "",
            chat_off=row.chat_off,
            sealed_mail_server=row.sealed_mail_server if has_mail_server else "",
        )
        if (copy := site.current()) is site.UNKNOWN or copy != latest:
            site.store(latest)


def _locked() -> Identity:
    return Identity.objects.select_for_update().get_or_create(pk=1)[0]


def _publish() -> None:
    changes.announce_topic(site.TOPIC)
    # If this fails, or the process dies first, the worker does it.
    transaction.on_commit(refresh_copy, robust=True)
