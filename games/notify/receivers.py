from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from games import signals
from games.models import Game, Player
from games.notify import devices, due
from games.notify.models import Mailbox
from games.web.http import whole_number
from games.web.identity import DEVICE_COOKIE, visitor


@receiver([password_changed, password_reset])
def revoke_confirming_link(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password could otherwise still make their own address get the resets."""
    Mailbox.objects.filter(player__user=user).update(asked_address="", asked_at=None)


@receiver(user_logged_out)
def unsubscribe_this_device(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    """Whoever uses this browser next must not be told of the account's games."""
    number = whole_number(request.COOKIES.get(DEVICE_COOKIE))
    if user and number is not None and (player := Player.objects.filter(user=user).first()):
        devices.unsubscribe(player, number)
    visitor(request).remember(DEVICE_COOKIE, "")


@receiver(signals.guest_key_replaced)
def forget_address_and_devices(guest: Player, **kwargs: Any) -> None:
    """Whoever had the old link could have sent mail to themselves, and each mail opens a seat."""
    Mailbox.objects.filter(player=guest).delete()
    guest.devices.all().delete()


@receiver(signals.seat_lost)
def tell_of_lost_seat(game: Game, player: Player, **kwargs: Any) -> None:
    due.post_lost_seat(game, player)
