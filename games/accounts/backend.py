from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.http import HttpRequest

from games import names
from games.accounts import addresses, limits, usernames

# Left on the request when the password was right, so that the login form can say why it failed.
SUSPENDED_ACCOUNT = "suspended_account"


class NameOrAddressBackend(ModelBackend):
    """Checks a password. The limits are here so that they cover the admin's login too."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        if not (username and password):
            return None
        # Longer than any name or address, so it still matches none, and is quick to normalise.
        username = username[: names.MAX_NORMALIZED_LENGTH]
        named = usernames.find(username) or usernames.find_former(username, removed_by_staff=True)
        candidates = [named] if named else addresses.claimants(username)
        if request:
            limits.spend_login(request, candidates)
            for account in candidates:
                limits.spend_guess(request, account)
            if not candidates:
                limits.spend_guess(request, usernames.fold(username))
        if not candidates:
            make_password(password)  # so that the time taken does not tell who has an account
        matches = [user for user in candidates if user.check_password(password)]
        active = next((user for user in matches if user.is_active), None)
        if request and matches and not active:
            vars(request)[SUSPENDED_ACCOUNT] = matches[0]
        return active
