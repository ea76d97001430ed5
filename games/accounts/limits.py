"""How often the account pages may be used. They use the site's counters in place of allauth's."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.http import HttpRequest

from games.web.limits import Limit, address

# By the client's address. A class of thirty could each do these every minute.
SIGN_UPS = Limit("sign-ups", 300, timedelta(minutes=10))
LOGINS = Limit("logins", 600, timedelta(minutes=10))
RESETS = Limit("resets", 300, timedelta(minutes=10))

# By recipient.
MAILS = Limit("account-mails", 10, timedelta(hours=1))

# By account. One address cannot use up the second limit, so it cannot lock the owner out.
GUESSES_FROM_ONE_ADDRESS = Limit("guesses-here", 10, timedelta(minutes=10))
GUESSES = Limit("guesses", 100, timedelta(hours=1))

# By account. Only someone who knows the password gets this far.
CODES = Limit("codes", 10, timedelta(minutes=10))
CODES_A_DAY = Limit("codes-a-day", 50, timedelta(days=1))


def spend_guess(request: HttpRequest, account: User | str) -> None:
    """Count one try at the password of an account, or of a name that no account has."""
    # With the last login in the key, the count starts afresh whenever the owner gets in.
    who = account if isinstance(account, str) else (account.pk, account.last_login)
    GUESSES_FROM_ONE_ADDRESS.spend((who, address(request)))
    GUESSES.spend(who)


def spend_code(account: User) -> None:
    """Count one try at the second step. A password reset does not start the count afresh."""
    CODES.spend((account.pk, account.last_login))
    CODES_A_DAY.spend((account.pk, account.last_login))
