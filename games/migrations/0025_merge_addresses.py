"""Merge allauth's addresses, `User.email` and `Mailbox` into `Mailbox` alone."""

import secrets
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Q
from django.utils import timezone

MAX_NAME_LENGTH = 40


def merge(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    User, Player, Mailbox, EmailAddress = (
        apps.get_model(name)
        for name in ("auth.User", "games.Player", "games.Mailbox", "account.EmailAddress")
    )
    # With no time, the address had been confirmed. With no address, its link had been revoked.
    for mailbox in Mailbox.objects.filter(asked_at=None):
        if not mailbox.asked_address:
            mailbox.confirm_key = secrets.token_hex(16)
        mailbox.asked_address = ""
        mailbox.save()
    for mailbox in Mailbox.objects.filter(player__user=None, asked_address=F("address")):
        mailbox.asked_address, mailbox.asked_at = "", None
        mailbox.save()

    has_any = ~Q(email="") | Q(emailaddress__isnull=False) | Q(player__mailbox__isnull=False)
    for user in User.objects.filter(has_any).distinct().order_by("pk"):
        name = user.username[:MAX_NAME_LENGTH]
        player = Player.objects.get_or_create(user=user, defaults={"name": name})[0]
        mailbox = Mailbox.objects.get_or_create(player=player)[0]
        rows = list(EmailAddress.objects.filter(user=user).order_by("-verified", "-primary", "-pk"))
        if rows and rows[0].verified:
            address = rows[0].email.lower()
            if not Mailbox.objects.filter(address=address, gets_resets=True).exists():
                mailbox.address, mailbox.gets_resets = address, True
        _choose_waiting(mailbox, user, rows)
        mailbox.save()

    EmailAddress.objects.all().delete()
    User.objects.update(email="")


def _choose_waiting(mailbox: Any, user: Any, rows: list[Any]) -> None:
    """One address may wait: one whose link works, else the one from sign-up, else any other."""
    settled = {"", mailbox.address if mailbox.gets_resets else ""}
    is_live = mailbox.asked_at and mailbox.asked_at > timezone.now() - timedelta(days=3)
    given = [*(row.email.lower() for row in rows), user.email.lower()]
    given.insert(0 if is_live else len(rows), mailbox.asked_address)
    waiting = next((address for address in given if address not in settled), "")
    if waiting != mailbox.asked_address:
        mailbox.asked_at = None
        if waiting:
            mailbox.confirm_key = secrets.token_hex(16)
    mailbox.asked_address, mailbox.asked_as_guest = waiting, False
    for row in rows:
        if row.email.lower() == waiting and not row.verified:
            mailbox.sign_up_link = row.pk
            mailbox.asked_at = mailbox.asked_at or user.date_joined


def split(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Mailbox, EmailAddress = apps.get_model("games.Mailbox"), apps.get_model("account.EmailAddress")
    for mailbox in Mailbox.objects.filter(gets_resets=True):
        user = mailbox.player.user
        EmailAddress.objects.create(user=user, email=mailbox.address, verified=True, primary=True)
        apps.get_model("auth.User").objects.filter(pk=user.pk).update(email=mailbox.address)
        mailbox.address, mailbox.gets_resets = "", False
        mailbox.save()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0024_one_home_for_addresses"),
        ("account", "0009_emailaddress_unique_primary_email"),
    ]

    operations = [migrations.RunPython(merge, split)]
