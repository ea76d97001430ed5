"""Appointing moderators and owners."""

from django.contrib.auth.models import User
from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy as _

from games import names
from games.models import Player
from games.models.transactions import writing
from games.refusals import Conflict, Forbidden
from games.registry.desk import Act
from games.web.staff import LastOwner, is_owner


class Role(TextChoices):
    MEMBER = "member", _("Member")
    MODERATOR = "moderator", _("Moderator")
    OWNER = "owner", _("Owner")


APPOINTED = {
    Role.MEMBER: Act("made-member", _("Took off the staff")),
    Role.MODERATOR: Act("made-moderator", _("Made a moderator")),
    Role.OWNER: Act("made-owner", _("Made an owner")),
}


def role_of(user: User) -> Role:
    if not user.is_staff:
        return Role.MEMBER
    return Role.OWNER if user.is_superuser else Role.MODERATOR


def appoint(by: User, user: User, role: Role, why: str) -> None:
    with writing():
        # Lock the owners, so that two who dismiss each other at once cannot leave none.
        concerned = User.objects.filter(Q(is_superuser=True) | Q(pk=user.pk)).order_by("pk")
        locked = {each.pk: each for each in concerned.select_for_update(no_key=True)}
        owners = {pk for pk, each in locked.items() if is_owner(each)}
        if by.pk not in owners:
            raise Forbidden(_("Only an owner of the site can do that."))
        if user.pk not in locked:
            raise Conflict
        if role_of(locked[user.pk]) == role:
            return
        if owners == {user.pk}:
            raise LastOwner
        if role != Role.MEMBER and not locked[user.pk].is_active:
            raise Conflict(_("They are suspended. Lift the suspension first."))
        User.objects.filter(pk=user.pk).update(
            is_staff=role != Role.MEMBER, is_superuser=role == Role.OWNER
        )
        APPOINTED[role].log(by, player=player_of(user), why=why)


def player_of(user: User) -> Player:
    """An account that `createsuperuser` made has no player until it first logs in."""
    name = user.username[: names.MAX_LENGTH]
    return Player.objects.get_or_create(user=user, defaults={"name": name})[0]
