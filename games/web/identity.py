"""Who a browser is: an account, a guest, the holder of a pass to one seat, or nobody yet."""

import time
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property

from games.models import Game, Player
from games.models.player import new_key
from games.models.prepared import Prepared
from games.names import MAX_LENGTH, clean_name
from games.web import limits
from games.web.credentials import Purpose, guest_for, seat_purpose, token_for

GUEST_COOKIE = "guest"
PASSES_COOKIE = "passes"
DEVICE_COOKIE = "device"
COOKIE_AGE = timedelta(days=365)
MAX_PASSES = 20

_player_of_account = Prepared(lambda pk: Player.objects.filter(user=pk), 1)


@dataclass
class Visitor:
    request: HttpRequest
    # To be set on the response. An empty value deletes the cookie.
    _cookies: dict[str, str] = field(default_factory=dict)

    @cached_property
    def player(self) -> Player | None:
        request = self.request
        if settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated:
            return _player_of_account.first(request.user.pk)
        return self.guest

    @cached_property
    def guest(self) -> Player | None:
        """The guest that this browser's cookie stands for, whether or not it is logged in."""
        return guest_for(self.request.COOKIES.get(GUEST_COOKIE, ""), Purpose.COOKIE)

    @cached_property
    def games_waiting(self) -> int:
        return Game.objects.count_waiting_for(self.player) if self.player else 0

    def player_at(self, public_id: str) -> Player | None:
        """Who acts at one table: the guest of a pass to it, if there is one."""
        token = self._passes.get(public_id)
        return (token and guest_for(token, seat_purpose(public_id))) or self.player

    def named(self, name: str, *, same_if_repeated: bool = False) -> Player:
        """The player, made now if need be. A guest goes by the last name that they gave."""
        player, user = self.player, self.request.user
        if player is None and user.is_authenticated:
            username = user.get_username()[:MAX_LENGTH]
            player, _ = Player.objects.get_or_create(user=user, defaults={"name": username})
        name = player.seat_name(name) if player else clean_name(name)
        if player is None:
            limits.NEW_GUESTS.spend(limits.address(self.request))
            key = self._key_for_this_form(name) if same_if_repeated else new_key()
            player, _ = Player.objects.get_or_create(key=key, defaults={"name": name})
            self.become(player)
        language = translation.get_language()
        if (player.name, player.language) != (name, language):
            player.name, player.language = name, language
            Player.objects.filter(pk=player.pk).update(name=name, language=language)
        self.player = player
        return player

    def repeats_form(self, name: str) -> bool:
        """Whether this is the second click of a newcomer's double click."""
        key = self._key_for_this_form(clean_name(name)) if name and not self.player else ""
        return bool(key) and Player.objects.filter(key=key).exists()

    def become(self, guest: Player) -> None:
        self.player = self.guest = guest
        self._cookies[GUEST_COOKIE] = token_for(guest, Purpose.COOKIE)

    def keep_pass(self, public_id: str, token: str) -> None:
        """Let this browser into one seat, for as long as the token lasts."""
        self._passes[public_id] = token
        newest = list(self._passes.items())[-MAX_PASSES:]
        self._cookies[PASSES_COOKIE] = "|".join(f"{game}:{token}" for game, token in newest)

    def forget(self) -> None:
        """Leave no guest and no pass in this browser."""
        self._cookies.update({GUEST_COOKIE: "", PASSES_COOKIE: ""})
        self.guest, self._passes = None, {}
        vars(self).pop("player", None)

    def remember(self, name: str, value: str) -> None:
        self._cookies[name] = value

    def write_cookies(self, response: HttpResponseBase) -> None:
        # Only a whole page renews the cookie: a late poll from another tab could undo a change.
        if vars(self).get("guest") and "HTTP_HX_REQUEST" not in self.request.META:
            self._cookies.setdefault(GUEST_COOKIE, self.request.COOKIES.get(GUEST_COOKIE, ""))
        for name, value in self._cookies.items():
            if value:
                secure = settings.SESSION_COOKIE_SECURE
                response.set_cookie(
                    name, value, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
                )
            elif name in self.request.COOKIES:
                response.delete_cookie(name, samesite="Lax")

    @cached_property
    def _passes(self) -> dict[str, str]:
        entries = self.request.COOKIES.get(PASSES_COOKIE, "").split("|")
        return {game: token for game, _, token in (e.partition(":") for e in entries) if token}

    def _key_for_this_form(self, name: str) -> str:
        """A key that is the same for both clicks of a double click, so that they make one guest."""
        browser = self.request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not browser:
            return new_key()
        form = f"{browser}:{self.request.path}:{time.time() // 600}:{name}"
        return salted_hmac("games.web.identity", form, algorithm="sha256").hexdigest()


def visitor(request: HttpRequest) -> Visitor:
    if "visitor" not in vars(request):
        vars(request)["visitor"] = Visitor(request)
    found: Visitor = vars(request)["visitor"]
    return found
