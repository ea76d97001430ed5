from django.contrib.auth.models import User
from django.http import HttpRequest

from games import names
from games.models import Player
from games.play import players
from games.web.identity import visitor


def adopt_guest(request: HttpRequest, user: User) -> Player:
    """Merge this browser's guest, if it has one, into the account. Return the account's player."""
    name = user.username[: names.MAX_LENGTH]
    account, _ = Player.objects.get_or_create(user=user, defaults={"name": name})
    if guest := visitor(request).guest:
        players.merge(guest, account)
    return account
