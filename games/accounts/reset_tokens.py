from copy import copy
from datetime import datetime

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator

from games.accounts import addresses
from games.web import site


class ResetTokens(PasswordResetTokenGenerator):
    """A reset link that outlasts a login. A new password, address or role still ends it.

    Django's ends at any login. But someone who logs in by passkey still needs the link, and a thief
    who has the password could end each link before the owner opened it.
    """

    @property
    def key_salt(self) -> str:  # type: ignore[override]
        """A restore ends every link, as bringing back an old password would revive a used one."""
        return PasswordResetTokenGenerator.key_salt + site.current().restored

    def make_token(self, user: User) -> str:
        return super().make_token(_as_signed(user, addresses.confirmed(user) + _role(user)))

    def check_token(self, user: User | None, token: str | None) -> bool:
        if user is None:
            return False
        address, check = addresses.confirmed(user), super().check_token
        # Links sent by release 1.1 and earlier signed the last login, and the address twice.
        older = _as_signed(user, address * 2 + _role(user), user.last_login)
        return check(_as_signed(user, address + _role(user)), token) or check(older, token)


def _role(user: User) -> str:
    """A link that a moderator made for a member must not open the account once that is staff."""
    return " staff" if user.is_staff else ""


def _as_signed(user: User, email: str, last_login: datetime | None = None) -> User:
    twin = copy(user)
    twin.email, twin.last_login = email, last_login
    return twin
