from typing import Any

from django.contrib.auth.models import User
from django.db.models.signals import post_save
from django.dispatch import receiver

from games.club import invitations
from games.club.models import StaffAct
from games.models import Player
from games.registry.desk import staff_acted
from games.web.staff import is_owner


@receiver(staff_acted)
def write_log(
    act: str, by: User, player: Player | None, subject: str, why: str, url: str, **kwargs: Any
) -> None:
    StaffAct.objects.create(
        act=act, by=by, by_name=by.username, player=player, subject=subject, why=why, url=url
    )


@receiver(post_save, sender=User)
def end_the_first_owners_link(instance: User, raw: bool, **kwargs: Any) -> None:
    if is_owner(instance) and not raw:
        invitations.revoke_for_first_owner()
