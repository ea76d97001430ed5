"""A cookie that shows which accounts have logged in with a browser. It logs nobody in.

It holds a random id, and for each account a signature of that id. This is OWASP's "device cookie".
"""

import re
import secrets

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac

from games.web.identity import visitor

COOKIE = "known"
MAX_ACCOUNTS = 40  # A school's computer has many users.
_WELL_FORMED = re.compile(rf"[0-9a-f]{{16}}(\.[0-9a-f]{{16}}){{1,{MAX_ACCOUNTS}}}")


def remember(request: HttpRequest, account: User) -> None:
    browser, *signatures = _read(request)
    own = _signature(browser, account)
    latest = [*(each for each in signatures if each != own), own][-MAX_ACCOUNTS:]
    visitor(request).remember(COOKIE, ".".join([browser, *latest]))


def recognise(request: HttpRequest, account: User) -> str:
    """An id for this browser if it is, or has been, logged in to the account. Else ""."""
    browser, *signatures = _read(request)
    own = _signature(browser, account)
    if any(constant_time_compare(own, each) for each in signatures):
        return browser
    return request.session.session_key or "" if request.user == account else ""


def _read(request: HttpRequest) -> list[str]:
    cookie = request.COOKIES.get(COOKIE, "")
    return cookie.split(".") if _WELL_FORMED.fullmatch(cookie) else [secrets.token_hex(8)]


def _signature(browser: str, account: User) -> str:
    return salted_hmac(__name__, f"{browser}:{account.pk}", algorithm="sha256").hexdigest()[:16]
