from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from games import signals
from games.accounts import addresses
from games.identity import DEVICE_COOKIE, visitor
from games.models import Player
from games.models.notices import Delivery, Mailbox, new_link_key
from games.notify import devices
from games.views.http import whole_number


@receiver(signals.player_merged)
def carry_over(guest: Player, into: Player, **kwargs: Any) -> None:
    guest.devices.update(player=into)
    guest.vacations.update(player=into)
    Delivery.objects.filter(player=guest, letter__isnull=True).update(player=into)
    # The account's own address and choices win. The links in the guest's mail are revoked.
    own_address = into.user and addresses.confirmed(into.user)
    if not (own_address or Mailbox.objects.filter(player=into).exists()):
        Mailbox.objects.filter(player=guest).update(
            player=into,
            asked_address="",
            asked_at=None,
            confirm_key=new_link_key(),
            unsubscribe_key=new_link_key(),
        )


@receiver([password_changed, password_reset])
def revoke_confirming_link(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password could otherwise still make their own address get the resets."""
    Mailbox.objects.filter(player__user=user).update(asked_address="", asked_at=None)


@receiver(user_logged_out)
def stop_push_here(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    """Whoever uses this browser next must not be told of the account's games."""
    number = whole_number(request.COOKIES.get(DEVICE_COOKIE))
    if user and number is not None and (player := Player.objects.filter(user=user).first()):
        devices.unsubscribe(player, number)
    visitor(request).remember(DEVICE_COOKIE, "")


@receiver(signals.player_erased)
def forget(player: Player, **kwargs: Any) -> None:
    if user := player.user:
        for address in {addresses.confirmed(user), addresses.pending(user)} - {""}:
            Delivery.objects.filter(player=None, letter__to__0=address).delete()
    Delivery.objects.filter(player=player).delete()
    Mailbox.objects.filter(player=player).delete()
    player.devices.all().delete()
    player.vacations.all().delete()
