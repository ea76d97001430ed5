from copy import copy

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from django.contrib.auth.models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    """A reset link that outlasts a login. A new password or address still ends it.

    Django's ends at any login. But someone who logs in by passkey still needs the link, and a thief
    who has the password could end each link before the owner opened it.
    """

    def make_token(self, user: User) -> str:
        return str(super().make_token(_without_last_login(user)))

    def check_token(self, user: User | None, token: str | None) -> bool:
        return bool(user and super().check_token(_without_last_login(user), token))


def _without_last_login(user: User) -> User:
    twin = copy(user)
    twin.last_login = None
    return twin
