"""An account's e-mail address. Only a confirmed one is reserved, and only it gets resets."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.db import IntegrityError
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.models.transactions import writing
from games.refusals import Conflict
from games.web import site

MAX_LENGTH = 254
# Each one costs a password hash at login, and anyone can claim any address.
MAX_CLAIMANTS = 3


class AddressTaken(Conflict):
    code = "address-taken"
    message = _("That address already belongs to an account. Log in, or reset its password.")


class NoMail(Conflict):
    code = "no-mail"
    message = _("This site sends no mail.")


def require_mail() -> None:
    if not site.current().sends_mail:
        raise NoMail


def confirmed(user: User) -> str:
    return _address(user, verified=True)


def pending(user: User) -> str:
    """The address given at sign-up, for as long as nobody has confirmed it."""
    return _address(user, verified=False)


def owner(email: str) -> User | None:
    return User.objects.filter(
        emailaddress__email=email.lower(), emailaddress__verified=True
    ).first()


def claimants(email: str) -> list[User]:
    """Those who may log in by this address: its owner or, with none, the last to have given it."""
    if user := owner(email):
        return [user]
    return list(
        User.objects.filter(emailaddress__email=email.lower()).order_by("-pk")[:MAX_CLAIMANTS]
    )


def set_confirmed(user: User, email: str) -> None:
    """Make this the account's one address. Other accounts lose their unconfirmed claims to it."""
    email = email.lower()
    try:
        with writing():
            _tell_old_address(user, email)
            EmailAddress.objects.filter(user=user).delete()
            EmailAddress.objects.filter(email=email, verified=False).delete()
            EmailAddress.objects.create(user=user, email=email, verified=True, primary=True)
            User.objects.filter(email=email).update(email="")
            _copy_to_user(user, email)
    except IntegrityError:
        raise AddressTaken from None


def remove(user: User) -> None:
    with writing():
        _tell_old_address(user, "")
        EmailAddress.objects.filter(user=user).delete()
        _copy_to_user(user, "")


def drop_pending(user: User) -> None:
    """Forget the unconfirmed address given at sign-up, which also revokes the link sent to it."""
    with writing():
        if EmailAddress.objects.filter(user=user, verified=False).delete()[0]:
            _copy_to_user(user, confirmed(user))


def revoke_pending_link(user: User) -> None:
    """Give the address from sign-up a new primary key, because its link names the old one."""
    with writing():
        for row in EmailAddress.objects.select_for_update().filter(user=user, verified=False):
            row.delete()
            row.save(force_insert=True)


def _tell_old_address(user: User, new: str) -> None:
    """Not rate limited, or whoever took over the account could use the limit up first."""
    old = confirmed(user)
    if not old or old == new:
        return
    context = {"name": user.username, "removed": not new, "site": settings.SITE_URL}
    player = Player.objects.filter(user=user).first()
    with translation.override(player.language if player else translation.get_language()):
        subject = str(_("The address of your Treehouse account has changed"))
        send_mail(subject, render_to_string("accounts/address_changed.txt", context), None, [old])


def _address(user: User, verified: bool) -> str:
    rows = EmailAddress.objects.filter(user=user, verified=verified)
    return rows.values_list("email", flat=True).first() or ""


def _copy_to_user(user: User, email: str) -> None:
    # allauth would bring a removed address back from here.
    user.email = email
    user.save(update_fields=["email"])
