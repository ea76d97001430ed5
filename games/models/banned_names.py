"""Names that nobody may take up: those of suspended players, and those that staff have removed."""

from collections.abc import Iterable
from datetime import datetime

from django.contrib.auth import get_user_model
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import names
from games.models.lookalikes import skeletons
from games.refusals import BadField


class NameRefused(BadField):
    code = "name-refused"
    message = _("That name cannot be used on this site. Choose another.")


class BannedName(models.Model):
    """How a banned name is drawn. A suspended account's username needs no row."""

    player = models.ForeignKey("games.Player", models.CASCADE, related_name="banned_names")
    skeleton = models.TextField(db_index=True)
    until = models.DateTimeField(null=True, blank=True, help_text="Set for a barred guest's name.")

    def __str__(self) -> str:
        return self.skeleton


def ban(player_id: int, used: Iterable[str], until: datetime | None = None) -> list[BannedName]:
    drawn_as = {skeleton for name in used if names.chosen(name) for skeleton in skeletons(name)}
    return BannedName.objects.bulk_create(
        BannedName(player_id=player_id, skeleton=skeleton, until=until) for skeleton in drawn_as
    )


def is_banned(name: str) -> bool:
    """Whether the name, which must be clean, looks like a banned one."""
    if not names.chosen(name):
        return False
    drawn_as = skeletons(name)
    in_force = BannedName.objects.exclude(until__lte=timezone.now())
    suspended_accounts = get_user_model().objects.filter(is_active=False)
    return (
        in_force.filter(skeleton__in=drawn_as).exists()
        or suspended_accounts.filter(folded_username__skeletons__text__in=drawn_as).exists()
    )


def clean_for_newcomer(typed: str) -> str:
    name = names.clean_name(typed)
    if is_banned(name):
        raise NameRefused
    return name
