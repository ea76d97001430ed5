from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games import names, signals
from games.accounts import addresses, guests, known_browsers, logins, recent_login, usernames
from games.accounts.models import DeviceCode
from games.models import Player, Seat
from games.models.player import Challengers
from games.play import suspension
from games.web.identity import visitor
from games.web.models.tokens import ApiToken


@receiver(post_save, sender=User)
def copy_username(
    instance: User, update_fields: frozenset[str] | None, raw: bool, **kwargs: Any
) -> None:
    if raw or (update_fields and "username" not in update_fields):
        return
    usernames.index(instance)
    Player.objects.filter(user=instance).update(name=instance.username[: names.MAX_LENGTH])
    renamed = Seat.objects.filter(player__user=instance).exclude(username=instance.username)
    renamed.name_after(instance.username)


@receiver(post_save, sender=User)
def suspend_an_inactive_account(
    instance: User, update_fields: frozenset[str] | None, raw: bool, **kwargs: Any
) -> None:
    """The admin suspends an account, and lifts the suspension, by its box "Active"."""
    if raw or (update_fields and "is_active" not in update_fields):
        return
    for player in Player.objects.filter(user=instance):
        if not instance.is_active:
            suspension.impose(player, player.bar_reason)
        elif player.bar_reason:
            suspension.lift(player)


@receiver(user_logged_in)
def start_session(request: HttpRequest, user: User, **kwargs: Any) -> None:
    visitor(request).become_account(guests.player_of(user))
    known_browsers.remember(request, user)
    recent_login.record(request)


@receiver(signals.player_merged)
def keep_who_may_challenge(guest: Player, into: Player, **kwargs: Any) -> None:
    """An account's own choice comes first."""
    usual = Challengers.UNNAMED_STRANGERS
    if guest.challengers != usual:
        Player.objects.filter(pk=into.pk, challengers=usual).update(challengers=guest.challengers)


@receiver(signals.guest_key_replaced)
def revoke_device_code(guest: Player, **kwargs: Any) -> None:
    DeviceCode.objects.filter(guest=guest).delete()


@receiver(user_logged_out)
def end_session(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    visitor(request).leave_account()
    if user:
        logins.stop_pushes(user.pk)
        # The cookie lasts a year from now, however long ago the login was.
        known_browsers.remember(request, user)


@receiver(post_save, sender=User)
def stop_pushes_for_old_password(
    instance: User, update_fields: frozenset[str] | None, raw: bool, **kwargs: Any
) -> None:
    """A new password ends the other logins, however it was set."""
    if not raw and (not update_fields or "password" in update_fields):
        logins.stop_pushes(instance.pk)


@receiver(password_reset)
def revoke_tokens_on_reset(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have made one."""
    ApiToken.objects.filter(player__user=user).delete()


@receiver([password_changed, password_reset])
def end_confirming_link(user: User, **kwargs: Any) -> None:
    """It may have gone to a thief or a mistyped address, who could then reset the new password."""
    addresses.end_link(user)


@receiver(post_save, sender=User)
def move_address_to_mailbox(instance: User, raw: bool, **kwargs: Any) -> None:
    """`createsuperuser` asks for an address, and puts it on the user."""
    if instance.email and not raw:
        addresses.give(guests.player_of(instance), instance.email.lower())
        instance.email = ""
        instance.save(update_fields=["email"])
