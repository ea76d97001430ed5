"""Making a restored site safe. It has forgotten what it published and revoked after its backup.

Whatever can be made again ends: logins, accounts' tokens, invitations and mailed links. A password
or a guest's key may be someone's only way in, so it stays, unless the database that is being
replaced knows a later one.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone

from games import signals
from games.accounts.models import DeviceCode, Mailbox
from games.club.models import Backup, Identity, Invitation
from games.models import Player
from games.models.transactions import writing
from games.notify.models import Device
from games.play import restored
from games.web.models.claims import Claim
from games.web.models.tokens import ApiToken

STANDING = ("is_active", "is_staff", "is_superuser")
# A row's id and when it was made. After a restore, a lost row's id is given to somebody else.
Who = tuple[int, datetime]


@dataclass(frozen=True)
class Present:
    """What the site knows just before it is rewound."""

    accounts: dict[Who, dict[str, Any]]
    second_steps: list[Authenticator]
    guest_keys: dict[Who, str]
    tokens: set[str]
    backups: list[Backup]


def read_present(backup_digest: str) -> Present | None:
    """None unless this database made that backup. Any other may be older, or another site's."""
    if not Backup.objects.filter(digest=backup_digest).exists():
        return None
    accounts = User.objects.values("pk", "date_joined", "password", *STANDING)
    guests = Player.objects.filter(user=None).values_list("pk", "created_at", "key")
    return Present(
        accounts={(row["pk"], row["date_joined"]): dict(row) for row in accounts},
        second_steps=list(Authenticator.objects.all()),
        guest_keys={(pk, created_at): key for pk, created_at, key in guests},
        tokens=set(ApiToken.objects.values_list("digest", flat=True)),
        backups=list(Backup.objects.all()),
    )


def rewind(present: Present | None) -> list[str]:
    """Change the restored data, and return what to tell the operator."""
    with writing():
        # Reset links are signed with this time, and tables compare their own with it.
        Identity.objects.update_or_create(pk=1, defaults={"restored_at": timezone.now()})
        return [
            "Every later game, move, rating, account and act of staff is gone.",
            *_unrate_games(),
            *_end_credentials(),
            *(_keep_later_credentials(present) if present else _what_cannot_be_known()),
            "A guest who has signed up or replaced their link since may be locked out: "
            "“treehouse guest_link NAME” gives them a way back in.",
        ]


def _unrate_games() -> Iterator[str]:
    games = restored.unfinished()
    count, rated = games.count(), games.filter(rated=True).count()
    in_tournaments = games.filter(in_tournament=True).count()
    restored.go_on_unrated()
    yield (
        f"Unfinished games: {count}, of which {rated} rated. Their dice may have been published "
        "since, so they go on unrated, with the rest of their matches, and their tables say why."
    )
    if in_tournaments:
        yield (
            f"Tournament games among them: {in_tournaments}. They still count there, "
            "so tell the organisers, who can enter any result that was lost."
        )


def _end_credentials() -> Iterator[str]:
    Session.objects.all().delete()
    UserSession.objects.all().delete()
    DeviceCode.objects.all().delete()
    # As at a logout: whoever uses that browser next must not be told of the account's games.
    Device.objects.filter(player__user__isnull=False).delete()
    for mailbox in Mailbox.objects.exclude(asked_address=""):
        mailbox.end_link()
        mailbox.save()
    yield (
        "Every login has ended, and with it push to that browser. "
        "So has every link that resets a password or confirms an address."
    )
    if count := Claim.objects.open().update(ended_at=timezone.now()):
        yield f"Browsers that a friend let in, or was asked to, must ask again: {count}."
    tokens = ApiToken.objects.filter(player__user__isnull=False)
    if holders := list(tokens.values_list("player__user__username", flat=True)):
        tokens.delete()
        yield f"These accounts must make new API tokens: {_listed(holders)}."
    if count := Invitation.objects.usable().update(revoked_at=timezone.now()):
        yield f"Invitations withdrawn, as they may have been used or revoked since: {count}."


def _keep_later_credentials(present: Present) -> Iterator[str]:
    kept, changed, deleted = set(), [], []
    for user in User.objects.all():
        if not (later := present.accounts.get((user.pk, user.date_joined))):
            deleted.append(user.username)
            continue
        kept.add(user.pk)
        if later["password"] != user.password:
            User.objects.filter(pk=user.pk).update(password=later["password"])
        if any(getattr(user, name) != later[name] for name in STANDING):
            changed.append(user.username)
    _keep_later_second_steps(present, kept)
    _keep_guests_later_keys(present)
    Backup.objects.bulk_create(present.backups, ignore_conflicts=True)
    yield (
        "Passwords, second steps and guests' links are kept as they were just before this restore. "
        "E-mail addresses, blocks and mutes are as in the backup."
    )
    if changed:
        yield f"A change of role or a suspension is undone, so look at: {_listed(changed)}."
    if deleted:
        yield f"These accounts were gone, and are back as in the backup: {_listed(deleted)}."


def _keep_later_second_steps(present: Present, user_ids: set[int]) -> None:
    Authenticator.objects.filter(user__in=user_ids).delete()
    steps = [step for step in present.second_steps if step.user_id in user_ids]
    for step in steps:
        step.pk = None
    Authenticator.objects.bulk_create(steps)


def _keep_guests_later_keys(present: Present) -> None:
    """A guest who has signed up since is a guest again, and keeps their old ways in."""
    for guest in Player.objects.filter(user=None).prefetch_related("api_tokens"):
        if not (key := present.guest_keys.get((guest.pk, guest.created_at))):
            continue
        for token in guest.api_tokens.all():
            if token.digest not in present.tokens:
                token.delete()
        if key != guest.key:
            guest.key, guest.replaced_from = key, ""
            guest.save(update_fields=["key", "replaced_from"])
            signals.guest_key_replaced.send(Player, guest=guest)


def _what_cannot_be_known() -> Iterator[str]:
    yield (
        "Passwords, second steps, e-mail addresses and guests' links and tokens are as in the "
        "backup, as no later data is here. Tell everyone who has changed one to do so again."
    )
    yield "Later suspensions, blocks, changes of role and deletions of accounts must be made again."


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(set(names)))
