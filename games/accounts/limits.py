"""How often the account pages may be used. They use the site's counters in place of allauth's.

A browser that has logged in to the account before is counted apart from all others, so that
someone who guesses, even from the same address, cannot lock its owner out.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts import known_browsers
from games.refusals import RateLimited
from games.web.limits import Limit, address

# By the client's address. Refused forms count too, and a class of thirty makes many mistakes.
SIGN_UPS = Limit("sign-ups", 600, timedelta(minutes=10))
LOGINS = Limit("logins", 600, timedelta(minutes=10))
RESETS = Limit("resets", 300, timedelta(minutes=10))

# By recipient.
MAILS = Limit("account-mails", 10, timedelta(hours=1))

# By account. One address or browser cannot use up the second limit.
GUESSES_FROM_ONE_PLACE = Limit("guesses-here", 10, timedelta(minutes=10))
GUESSES = Limit("guesses", 100, timedelta(hours=1))

# By account. Only someone who knows the password gets this far.
CODES = Limit("codes", 10, timedelta(minutes=10))
CODES_A_DAY = Limit("codes-a-day", 50, timedelta(days=1))

_TOO_MANY_GUESSES = _(
    "There have been too many wrong passwords for this name. Try again later, "
    "or use another phone or computer where you have logged in before."
)


def spend_login(request: HttpRequest, accounts: Sequence[User] = ()) -> None:
    """Count one try at logging in to any of these accounts."""
    is_known = any(known_browsers.recognise(request, each) for each in accounts)
    LOGINS.spend((address(request), is_known))


def spend_guess(request: HttpRequest, account: User | str) -> None:
    """Count one try at the password of an account, or of a name that no account has."""
    # With the last login in the key, the count starts afresh whenever the owner gets in.
    who = account if isinstance(account, str) else (account.pk, account.last_login)
    browser = "" if isinstance(account, str) else known_browsers.recognise(request, account)
    try:
        GUESSES_FROM_ONE_PLACE.spend((who, browser or address(request)))
        GUESSES.spend((who, bool(browser)))
    except RateLimited as refusal:
        raise RateLimited(refusal.retry_after, _TOO_MANY_GUESSES) from None


def spend_code(request: HttpRequest, account: User) -> None:
    """Count one try at the second step. A password reset does not start the count afresh."""
    who = (account.pk, account.last_login, bool(known_browsers.recognise(request, account)))
    CODES.spend(who)
    CODES_A_DAY.spend(who)
