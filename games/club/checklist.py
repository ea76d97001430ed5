"""The steps that turn a new site into a club's own. Each is ticked by what is stored."""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.club import identity, invitations
from games.club.models import Invitation, StaffAct
from games.web import site


class Step(NamedTuple):
    title: str
    url: str
    is_done: bool


def steps() -> list[Step]:
    """Empty once all are done, or an owner has hidden the list."""
    stored = identity.stored()
    if stored.checklist_hidden:
        return []
    has_access = stored.access_chosen or stored.members_only or bool(settings.ACCESS_AT_START)
    # Old invitations are deleted, and those from the command line are not logged.
    has_invited = (
        Invitation.objects.filter(makes_owner=False).exists()
        or StaffAct.objects.filter(act=invitations.MADE.code).exists()
    )
    found = [
        Step(_("Name the club"), reverse("desk-site"), bool(stored.name)),
        Step(_("Choose who may come"), reverse("desk-access"), has_access),
        Step(_("Set up mail"), reverse("desk-mail"), site.current().sends_mail),
        Step(_("Invite people"), reverse("desk-invitations"), has_invited),
        Step(_("Save a backup"), reverse("desk-backups"), bool(stored.backup_downloaded_at)),
    ]
    return [] if all(step.is_done for step in found) else found
