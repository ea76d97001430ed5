"""An owner's help with a forgotten password: the link that a reset mail would have held."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.club.roles import player_of
from games.models.transactions import writing
from games.refusals import Conflict, Forbidden
from games.registry.desk import Act
from games.web.staff import is_owner

MADE = Act("password-link-made", _("Made a link to set a new password"))


def make_key(by: User, user: User, why: str) -> str:
    """The owner never learns the password, and the link does not get round a second step."""
    if is_owner(user):
        raise Forbidden(_("An owner’s password can be reset only by mail, or on the server."))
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
