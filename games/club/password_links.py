"""Staff's help with a forgotten password: the link that a reset mail would have held."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.club.roles import player_of
from games.models.transactions import writing
from games.refusals import Conflict, Forbidden
from games.registry.desk import Act
from games.web.staff import is_owner, is_staff

MADE = Act("password-link-made", _("Made a link to set a new password"))


def may_help(by: User, user: User) -> bool:
    """Whoever holds the link can take the account, so it must have no more power than theirs."""
    return by != user and (is_owner(by) if user.is_staff else is_staff(by))


def make_key(by: User, user: User, why: str) -> str:
    """Staff never learn the password, and the link does not get round a second step."""
    if not may_help(by, user):
        raise Forbidden(_("For staff, only an owner can make this link. Nobody makes their own."))
    if not user.is_active:
        raise Conflict(_("They are suspended. Lift the suspension first."))
    with writing():
        MADE.log(by, player=player_of(user), why=why)
        return str(default_token_generator.make_token(user))


def path_for(user: User, key: str) -> str:
    """Empty unless the key is theirs, and still works."""
    if not (key and default_token_generator.check_token(user, key)):
        return ""
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])
