import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.player import Player

CONFIRM_WITHIN = timedelta(days=3)


class FoldedUsername(models.Model):
    """An account's name without its letter case. SQLite can ignore case in ASCII alone."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="folded_username"
    )
    text = models.TextField(unique=True)

    class Meta:
        db_table = "games_foldedusername"

    def __str__(self) -> str:
        return self.text


class UsernameSkeleton(models.Model):
    """How an account's name is drawn: see `games.models.lookalikes`."""

    username = models.ForeignKey(FoldedUsername, models.CASCADE, related_name="skeletons")
    text = models.TextField(db_index=True)
    # Set at sign-up, so that two look-alikes cannot both win a race. Older accounts may be alike.
    exclusive = models.BooleanField(default=False)
    held_until = models.DateTimeField(null=True, blank=True, help_text="Set for a former name.")

    class Meta:
        db_table = "games_usernameskeleton"
        constraints = [
            models.UniqueConstraint(
                fields=["text"], condition=models.Q(exclusive=True), name="one_new_name_a_skeleton"
            )
        ]

    def __str__(self) -> str:
        return self.text


class FormerUsername(models.Model):
    """A name that an account has had, folded. It is forgotten when another account takes it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_usernames"
    )
    text = models.TextField(db_index=True)
    changed_at = models.DateTimeField(default=timezone.now)
    # Such a name leads to no profile. It still logs in, as its owner may not know the new one.
    removed_by_staff = models.BooleanField(default=False)

    class Meta:
        db_table = "games_formerusername"

    def __str__(self) -> str:
        return self.text


def new_link_key() -> str:
    return secrets.token_hex(16)


class Mailbox(models.Model):
    """A player's one confirmed address, and at most one that waits to be confirmed."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="mailbox")
    wanted = models.BooleanField(default=True)
    address = models.EmailField(blank=True, db_index=True, help_text="Confirmed.")
    # False for an address given as a guest: anyone who had the recovery link could have set it.
    gets_resets = models.BooleanField(default=False, db_default=False)
    unsubscribe_key = models.CharField(max_length=32, unique=True, default=new_link_key)

    asked_address = models.EmailField(blank=True, db_index=True, help_text="Not confirmed yet.")
    asked_as_guest = models.BooleanField(default=True, db_default=True)
    asked_at = models.DateTimeField(null=True, blank=True, help_text="When its link was sent.")
    confirm_key = models.CharField(max_length=32, unique=True, default=new_link_key)
    # The number in a sign-up link that release 1.1 or earlier sent to `asked_address`.
    sign_up_link = models.BigIntegerField(null=True, blank=True, editable=False)

    class Meta:
        db_table = "games_mailbox"
        constraints = [
            models.UniqueConstraint(
                fields=["address"],
                condition=models.Q(gets_resets=True),
                name="one_account_an_address",
            )
        ]

    def __str__(self) -> str:
        return f"Mailbox of {self.player}"

    @property
    def address_for_notices(self) -> str:
        return self.address if self.wanted else ""

    @property
    def link_is_live(self) -> bool:
        return bool(self.asked_at and timezone.now() < self.asked_at + CONFIRM_WITHIN)

    def end_link(self) -> None:
        """Revoke the confirming link. The caller saves."""
        self.confirm_key, self.asked_at, self.sign_up_link = new_link_key(), None, None


class GuestUnsubscribeKey(models.Model):
    """Keeps the unsubscribe links in a guest's mail working, once they have joined an account."""

    key = models.CharField(max_length=32, primary_key=True)
    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="guest_keys")

    class Meta:
        db_table = "games_guestunsubscribekey"

    def __str__(self) -> str:
        return f"Unsubscribe key of {self.mailbox}"


class DeviceCode(models.Model):
    """A guest's latest code for another device, until it is used."""

    guest = models.OneToOneField(Player, models.CASCADE, related_name="device_code")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Device code of {self.guest}"
