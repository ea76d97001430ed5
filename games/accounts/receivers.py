from typing import Any

from allauth.account.signals import password_reset
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games import names
from games.accounts import usernames
from games.models import Player, Seat
from games.play import players
from games.web.identity import GUEST_COOKIE, visitor
from games.web.models.tokens import ApiToken


@receiver(post_save, sender=User)
def follow_username(
    instance: User, update_fields: frozenset[str] | None, raw: bool, **kwargs: Any
) -> None:
    if raw or (update_fields and "username" not in update_fields):
        return
    usernames.index(instance)
    Player.objects.filter(user=instance).update(name=instance.username[: names.MAX_LENGTH])
    renamed = Seat.objects.filter(player__user=instance).exclude(username=instance.username)
    renamed.name_after(instance.username)


@receiver(user_logged_in)
def bring_seats_along(request: HttpRequest, user: User, **kwargs: Any) -> None:
    name = user.username[: names.MAX_LENGTH]
    account, _ = Player.objects.get_or_create(user=user, defaults={"name": name})
    browser = visitor(request)
    if browser.guest:
        players.merge(browser.guest, account)
    browser.player, browser.guest = account, None
    browser.remember(GUEST_COOKIE, "")


@receiver(user_logged_out)
def leave_no_seat_behind(request: HttpRequest, **kwargs: Any) -> None:
    visitor(request).forget()


@receiver(password_reset)
def revoke_tokens_on_reset(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have made one."""
    ApiToken.objects.filter(player__user=user).delete()
