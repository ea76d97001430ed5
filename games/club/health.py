"""Whether the site is well, in sentences that say what to do."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parseaddr
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.club import daily_backups, troubled_mail
from games.drawing.words import moment
from games.notify.models import Channel, Delivery, State
from games.web import links, site

WORKER_REPORTS_SECONDS = 30
WORKER_SILENT = timedelta(seconds=3 * WORKER_REPORTS_SECONDS)
LITTLE_DISK = 200 * 1024**2
BACKUP_OVERDUE = timedelta(days=2)
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Level(IntEnum):
    FINE = 0
    WARNING = 1
    PROBLEM = 2


class Finding(NamedTuple):
    name: str
    level: Level
    text: str


def note_worker_is_running() -> None:
    """In a file, as an idle site makes no write to its database."""
    _worker_file().touch()


def count_problems() -> int:
    """For the menu. Warnings about the set-up are left out: an operator may mean them."""
    problems = sum(finding.level == Level.PROBLEM for finding in of_machine())
    return problems + troubled_mail.needing_attention().exists()


def of_machine() -> list[Finding]:
    return [_worker(), _disk(), _backup()]


def of_mail() -> Iterator[Finding]:
    if count := troubled_mail.needing_attention().count():
        text = ngettext(
            "%(n)s mail could not be sent. It is listed below.",
            "%(n)s mails could not be sent. They are listed below.",
            count,
        )
        yield Finding("mail", Level.PROBLEM, text % {"n": count})
    if not has_mail_server():
        text = format_html(
            '{} <a href="{}">{}</a>',
            _("No mail server is set up, so nobody gets notices or password resets."),
            reverse("desk-mail"),
            _("Set up mail"),
        )
        yield Finding("no-mail-server", Level.WARNING, text)
        return
    sent = Delivery.objects.filter(channel=Channel.MAIL, state=State.SENT).order_by("-sent_at")
    if sent_at := sent.values_list("sent_at", flat=True).first():
        text = format_html(_("The mail server last took a mail on {time}."), time=moment(sent_at))
        yield Finding("mail-sent", Level.FINE, text)


def of_set_up(request: HttpRequest) -> Iterator[Finding]:
    """The owner's own request shows how the site is reached."""
    address = urlsplit(settings.SITE_URL)
    warnings = {}
    if proxy := request.META.get("asgi.scope", {}).get("undeclared_proxy"):
        warnings["proxy"] = _(
            "Visitors come through a proxy at %(address)s that is not declared, so they all share "
            "one set of rate limits. Add that address to TREEHOUSE_TRUSTED_PROXIES."
        ) % {"address": proxy}
    elif address.scheme == "https" and not settings.TRUSTED_PROXIES:
        warnings["proxy"] = _(
            "The site uses https, so it is behind a proxy, but none is declared. All visitors "
            "share one set of rate limits until you set TREEHOUSE_TRUSTED_PROXIES."
        )
    if not settings.SITE_URL_IS_SET:
        warnings["address"] = _(
            "The site has no public address, so links in mail lead to %(url)s. Set SITE_URL."
        ) % {"url": links.origin()}
    elif address.scheme == "http" and address.hostname not in LOOPBACK:
        warnings["http"] = _(
            "The site does not use https, so passwords travel unencrypted. "
            "Put it behind a proxy with a certificate, and change SITE_URL."
        )
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if "smtp" in settings.OUTBOX_BACKEND and sender.endswith("@localhost"):
        warnings["sender"] = _(
            "Mail is sent from %(address)s, which most mail servers refuse. Set EMAIL_FROM."
        ) % {"address": sender}
    if settings.DEBUG:
        warnings["debug"] = _("Error pages show the site’s insides. Turn TREEHOUSE_DEBUG off.")
    if not settings.RATE_LIMITS:
        warnings["limits"] = _(
            "Anyone can guess passwords without limit. Turn TREEHOUSE_RATE_LIMITS on."
        )
    return (Finding(name, Level.WARNING, text) for name, text in warnings.items())


def _worker() -> Finding:
    with suppress(OSError):
        seen_at = datetime.fromtimestamp(_worker_file().stat().st_mtime, UTC)
        if timezone.now() - seen_at < WORKER_SILENT:
            text = _("The background worker is running. It sends mail and runs the clocks.")
            return Finding("worker", Level.FINE, text)
    text = _(
        "The background worker is not running, so no mail is sent and no clock runs out. "
        "Restart the site, and read its log."
    )
    return Finding("worker", Level.PROBLEM, text)


def _disk() -> Finding:
    usage = shutil.disk_usage(settings.DATA_DIR)
    sizes = {"free": filesizeformat(usage.free), "total": filesizeformat(usage.total)}
    if usage.free < LITTLE_DISK:
        text = _("The disk has only %(free)s free. When it is full, nobody can move.")
        return Finding("disk", Level.PROBLEM, text % sizes)
    return Finding("disk", Level.FINE, _("The disk has %(free)s free, of %(total)s.") % sizes)


def _backup() -> Finding:
    level, text = _latest_backup()
    if not (cause := daily_backups.last_failure()):
        return Finding("backup", level, text)
    if cause.startswith(daily_backups.DAMAGED):
        failure = _(
            "The database is damaged, so no new backup can be made. The earlier ones are kept. "
            "Stop the site and restore the latest soon: whatever is played until then will be lost."
        )
    else:
        failure = _("The last try at a backup failed: %(cause)s") % {"cause": cause}
    if daily_backups.are_made() and not daily_backups.kept():
        text = ""
    return Finding("backup", Level.PROBLEM, format_html("{} {}", failure, text))


def _latest_backup() -> tuple[Level, str]:
    if not daily_backups.are_made():
        text = _("Daily backups are turned off, because TREEHOUSE_BACKUPS_KEPT is 0.")
        return Level.WARNING, text
    if not (kept := daily_backups.kept()):
        return Level.FINE, _("There is no backup yet. The first is made within ten minutes.")
    made_at = daily_backups.made_at(kept[-1])
    text = format_html(
        _("The last backup was made on {time}. It is {file}: keep a copy on another machine."),
        time=moment(made_at),
        file=format_html("<code>{}</code>", kept[-1]),
    )
    if timezone.now() - made_at > BACKUP_OVERDUE:
        return Level.PROBLEM, format_html("{} {}", _("A backup is overdue."), text)
    return Level.FINE, text


def has_mail_server() -> bool:
    return "smtp" in settings.OUTBOX_BACKEND or site.current().uses_desks_mail_server


def _worker_file() -> Path:
    return Path(settings.DATA_DIR) / ".worker-seen"
