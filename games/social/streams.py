"""Whose event stream this is. Streams bypass Django's middleware, and need no credentials."""

from functools import partial
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.utils.functional import SimpleLazyObject

from games.models import Game, Player, Seat
from games.play.live import Headers
from games.web.identity import visitor
from games.web.models.tokens import ApiToken


def seats_watching(game: Game, headers: Headers) -> list[Seat]:
    """The seats that an open stream shows to be there."""
    scheme, _, token = _header(headers, b"authorization").partition(" ")
    if scheme.lower() == "bearer":
        return game.seats_of(ApiToken.objects.holder(token.strip()))
    cookies = parse_cookie(_header(headers, b"cookie"))
    player = _browsers_player(game, cookies)
    if player or settings.CSRF_COOKIE_NAME in cookies:
        return game.seats_of(player)
    # Programs may open a stream with no token, so this could be any program at the table.
    programs = set(ApiToken.objects.filter(player__in=game.people).values_list("player", flat=True))
    return [seat for seat in game.seats if seat.player_id in programs]


def _browsers_player(game: Game, cookies: dict[str, str]) -> Player | None:
    request = HttpRequest()
    request.COOKIES = cookies
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    vars(request)["user"] = SimpleLazyObject(partial(auth.get_user, request))
    return visitor(request).player_at(game.public_id)


def _header(headers: Headers, name: bytes) -> str:
    return b"; ".join(value for key, value in headers if key == name).decode("latin-1")
