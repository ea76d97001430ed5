"""Changing a username. Old links follow it, and the old name is held back for a while."""

from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import usernames
from games.accounts.models import UsernameSkeleton
from games.models import Player
from games.play import players
from games.refusals import BadField, Conflict

CHANGE_EVERY = timedelta(days=30)
OLD_NAME_HELD = timedelta(days=90)


def next_change_at(user: User) -> datetime | None:
    """None if the name may be changed now."""
    recent = user.former_usernames.filter(changed_at__gt=timezone.now() - CHANGE_EVERY)
    last = recent.order_by("changed_at").last()
    return last.changed_at + CHANGE_EVERY if last else None


def change_own(player: Player, typed: str) -> None:
    player.check_may_speak()
    with players.renaming(player):
        user = User.objects.get(player=player)
        name = clean(typed, user)
        if name == user.username:
            raise BadField(_("That is your username already."))
        if next_change_at(user):
            raise Conflict(_("A username can be changed only once in 30 days."))
        change(user, name)


def clean(typed: str, owner: User) -> str:
    try:
        return usernames.clean_new(typed, owner)
    except ValidationError as error:
        raise BadField(error.messages[0]) from None


def change(user: User, name: str, *, by_staff: bool = False) -> None:
    """Call it inside `players.renaming`, with a name that is clean."""
    user.former_usernames.create(text=usernames.fold(user.username), removed_by_staff=by_staff)
    present = UsernameSkeleton.objects.filter(username=user.pk, held_until=None)
    present.update(exclusive=False, held_until=timezone.now() + OLD_NAME_HELD)
    restore(user, name)


def restore(user: User, name: str) -> None:
    """Like `change`, but the present name is dropped with no trace."""
    user.username = name
    try:
        user.save(update_fields=["username"])
        usernames.reserve_lookalikes(user)
    except IntegrityError:
        raise BadField(usernames.taken(user).messages[0]) from None
