"""Making, using and revoking invitations, among them the link that makes the first owner."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.club.models import Admission, Invitation
from games.models.transactions import writing
from games.refusals import Refusal
from games.registry.desk import Act
from games.web import join_codes
from games.web.staff import owners

USUAL_DAYS, MOST_DAYS = 14, 365
MOST_USES = 1000
KEPT_AFTER_END = timedelta(days=90)

MADE = Act("invitation-made", _("Made an invitation"))
REVOKED = Act("invitation-revoked", _("Revoked an invitation"))
BECAME_OWNER = Act("became-owner", _("Became the first owner"))


class DeadInvitation(Refusal):
    status, code = 404, "dead-invitation"
    message = _("This invitation does not work. Check that the link is complete.")


def make(by: User | None, note: str, uses: int | None, days: int | None) -> Invitation:
    """None means no limit. `by` is None for the command line."""
    expires_at = timezone.now() + timedelta(days=days) if days else None
    with writing():
        code = join_codes.unused(Invitation.objects, join_codes.INVITATION_LENGTH)
        invitation = Invitation.objects.create(
            note=note, uses_allowed=uses, expires_at=expires_at, code=code
        )
        if by:
            MADE.log(by, subject=f"#{invitation.pk}")  # Not the note, which often names a person.
    return invitation


def revoke(by: User, invitation: Invitation) -> None:
    with writing():
        if Invitation.objects.usable().filter(pk=invitation.pk).update(revoked_at=timezone.now()):
            REVOKED.log(by, subject=f"#{invitation.pk}")


def find_usable(key: str) -> Invitation:
    """Raises `DeadInvitation`, which says why."""
    invitation = Invitation.objects.filter(key=key).first()
    if invitation is None:
        raise DeadInvitation
    if invitation.makes_owner and (not invitation.is_usable or owners().exists()):
        raise DeadInvitation(_("This site already has an owner."))
    if invitation.is_used_up:
        raise DeadInvitation(_("This invitation has been used. If that was you, log in."))
    if invitation.revoked_at:
        raise DeadInvitation(_("This invitation has been withdrawn."))
    if invitation.has_expired:
        raise DeadInvitation(_("This invitation has expired. Ask for a new one."))
    return invitation


def spend(key: str, user: User) -> None:
    """Use the invitation for this account. Of two who race for its last use, one is refused."""
    with writing():
        row = Invitation.objects.filter(key=key)
        row.select_for_update().first()
        invitation = find_usable(key)
        row.update(uses=F("uses") + 1, last_used_at=timezone.now())
        if invitation.makes_owner:
            user.is_staff = user.is_superuser = True
            user.save(update_fields=["is_staff", "is_superuser"])
            BECAME_OWNER.log(user)
        else:
            Admission.objects.create(user=user, invitation=invitation)


def for_first_owner() -> Invitation | None:
    """None if the site has an owner. It is the same at each start, until it is used."""
    with writing():
        if owners().exists():
            return None
        unused = Invitation.objects.usable().filter(makes_owner=True).first()
        return unused or Invitation.objects.create(makes_owner=True, uses_allowed=1)


def revoke_for_first_owner() -> None:
    """Or a link in an old log would work again, if the site ever lost its owners."""
    Invitation.objects.usable().filter(makes_owner=True).update(revoked_at=timezone.now())
