"""An account's logins, which `allauth.usersessions` notes as they begin."""

import re

from allauth.usersessions.models import UserSession
from django.http import HttpRequest

from games.models import Player
from games.models.player import new_key
from games.models.transactions import writing

# allauth requires an IP address. This site stores none.
NO_ADDRESS = "0.0.0.0"

# The first match wins, because most browsers also name others.
_BROWSERS = {
    "Edge": r"Edg(A|iOS)?/",
    "Opera": r"OPR/",
    "Samsung Internet": r"SamsungBrowser/",
    "Firefox": r"Firefox/|FxiOS/",
    "Chrome": r"Chrome/|CriOS/",
    "Safari": r"Safari/",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "ChromeOS": "CrOS",
    "Windows": "Windows",
    "Mac": "Macintosh",
    "Linux": "Linux",
}


def others(request: HttpRequest) -> list[UserSession]:
    """The account's logins in other browsers, the newest first."""
    alive = UserSession.objects.purge_and_list(request.user)
    found = [each for each in alive if each.session_key != request.session.session_key]
    return sorted(found, key=lambda each: each.created_at, reverse=True)


def end(logins: list[UserSession]) -> None:
    with writing():
        for login in logins:
            login.end()
        for user_id in {login.user_id for login in logins}:
            stop_pushes(user_id)


def stop_pushes(user_id: int) -> None:
    """Revoke the account's reader keys, so that a page whose login has ended gets no table."""
    Player.objects.filter(user=user_id).update(key=new_key())


def device(user_agent: str) -> str:
    """Such as "Firefox · Android". Empty if neither is known."""
    found = (
        next((name for name, pattern in table.items() if re.search(pattern, user_agent)), "")
        for table in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, found))
