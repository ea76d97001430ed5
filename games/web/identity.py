"""Who a browser is: an account, a guest, the holder of a pass, or nobody yet."""

import hashlib
import time
from dataclasses import dataclass, field
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property

from games.models import Circle, Game, Player
from games.models.banned_names import clean_for_newcomer
from games.models.player import new_key
from games.names import MAX_LENGTH, clean_name
from games.refusals import Suspended
from games.web import limits, passes, site
from games.web.credentials import (
    TOKEN,
    Purpose,
    claimed_player,
    guest_for,
    guest_is_gone,
    suspended_guest_for,
    token_for,
)
from games.web.http import HtmxRequest
from games.web.models.claims import Claim
from games.web.passes import Passes

GUEST_COOKIE = "guest"
# A copy of the cookie that follows a new key. A slow page from before can put the old one back.
SPARE_COOKIE = "guest_spare"
PASSES_COOKIE = "passes"
DEVICE_COOKIE = "device"
COOKIE_AGE = timedelta(days=365)


@dataclass
class Visitor:
    request: HttpRequest
    # Whether a pass has stood in for the player in this request.
    used_pass: bool = False
    # To be set on the response. An empty value deletes the cookie.
    _cookies: dict[str, str] = field(default_factory=dict)

    @cached_property
    def player(self) -> Player | None:
        request = self.request
        if settings.SESSION_COOKIE_NAME in request.COOKIES and request.user.is_authenticated:
            return Player.objects.of_account(request.user.pk)
        return self.guest

    @cached_property
    def guest(self) -> Player | None:
        """The guest that this browser's cookie stands for, whether or not it is logged in."""
        cookies = self.request.COOKIES
        guest = guest_for(cookies.get(GUEST_COOKIE, ""), Purpose.COOKIE)
        if guest is None:
            guest = guest_for(cookies.get(SPARE_COOKIE, ""), Purpose.COOKIE)
            guest = guest or self._guest_awaiting_new_cookie()
            if guest:
                self.become_with_new_key(guest)
        elif guest.replaced_from:
            # The new cookie has arrived, so the old one need not work any longer.
            Player.objects.filter(pk=guest.pk, key=guest.key).update(replaced_from="")
        return guest

    @cached_property
    def barred(self) -> Player | None:
        """The player whom this browser would act for, if they were not suspended."""
        cookies = self.request.COOKIES
        has_session = settings.SESSION_COOKIE_NAME in cookies
        if self.player or (has_session and self.request.user.is_authenticated):
            return None
        guest = suspended_guest_for(cookies.get(GUEST_COOKIE, ""), Purpose.COOKIE)
        return guest or (self._suspended_account() if has_session else None)

    def check_not_suspended(self) -> None:
        if self.barred:
            raise Suspended(self.barred.bar_reason)

    @property
    def cookie_digest(self) -> str:
        """Tells this browser from others with the same guest cookie, by its own CSRF cookie."""
        cookies = self.request.COOKIES
        both = f"{cookies.get(settings.CSRF_COOKIE_NAME)}:{cookies.get(GUEST_COOKIE)}"
        return hashlib.sha256(both.encode()).hexdigest()

    @cached_property
    def csrf_token(self) -> str:
        """One for all of a page's forms: masking makes 32 system calls, and each frees the GIL."""
        return get_token(self.request)

    @cached_property
    def passes(self) -> Passes:
        cookie = self._passes_cookie
        return Passes(cookie, self.player if cookie else None)

    @property
    def has_claims(self) -> bool:
        """Whether a friend's yes could seat this browser, with no change to its cookies."""
        return passes.has_claims(self._passes_cookie)

    @property
    def has_pass(self) -> bool:
        """Whether this browser plays somewhere as a guest who is not its own player."""
        return bool(self.passes.places or self.passes.mailed_seat)

    @cached_property
    def locked_out(self) -> str:
        """Why a browser with no player cannot reach the games of someone who has used it.

        "one-seat": it has only passes. "account": its guest has joined an account. "replaced": its
        guest's recovery link was replaced. "suspended": its player is. "" for a newcomer, and for a
        browser with a player.
        """
        if self.barred:
            return "suspended"
        cookie = self.request.COOKIES.get(GUEST_COOKIE, "")
        if not (cookie or self._passes_cookie) or self.player or self.request.user.is_authenticated:
            return ""
        if self.has_pass:
            return "one-seat"
        if guest_is_gone(cookie) or self.passes.has_guest_who_signed_up:
            return "account"
        return "replaced" if TOKEN.fullmatch(cookie) else ""

    @property
    def needs_notice(self) -> bool:
        """Whether staff have left a note, or this page could be taken for another player's."""
        route = self.request.resolver_match
        if route is None or self.used_pass or self.passes.guest_at(route.kwargs.get("game_id", "")):
            return False
        if self.player and self.player.has_unread_note:
            return True
        if site.current().members_only:  # No guest plays here, so none can be mistaken for them.
            return bool(self.barred)
        is_personal = self.request.path_info.startswith(("/me/", "/accounts/"))
        if self.passes.places and not self.barred:
            # Of the games that a friend let it into, lists have only those in play.
            return is_personal or route.url_name in ("home", "history")
        return bool(self.locked_out or (is_personal and self.has_pass))

    @cached_property
    def games_waiting(self) -> int:
        own = Game.objects.count_waiting_for(self.player) if self.player else 0
        return own + len(self.passes.games_waiting if self.has_claims else ())

    def player_at(self, public_id: str) -> Player | None:
        """Who acts at one table: the guest of a pass to it, if there is one."""
        return self._by_pass(self.passes.guest_at(public_id))

    def player_in(self, circle: Circle) -> Player | None:
        """Likewise on a circle's pages."""
        return self._by_pass(self.passes.guest_in(circle))

    def named(self, name: str, *, same_if_repeated: bool = False) -> Player:
        """The player, made now if need be. A guest goes by the last name that they gave."""
        self.check_not_suspended()
        player, user = self.player, self.request.user
        if player is None and user.is_authenticated:
            username = user.get_username()[:MAX_LENGTH]
            player, _ = Player.objects.get_or_create(user=user, defaults={"name": username})
        name = player.seat_name(name) if player else clean_for_newcomer(name)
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
        self._cookies.update({GUEST_COOKIE: token_for(guest, Purpose.COOKIE), SPARE_COOKIE: ""})

    def become_with_new_key(self, guest: Player) -> None:
        """Like `become`, but the browser stays logged in if it is."""
        self.guest = guest
        self._cookies[GUEST_COOKIE] = self._cookies[SPARE_COOKIE] = token_for(guest, Purpose.COOKIE)

    def become_account(self, account: Player) -> None:
        """The browser's guest, if it has one, is set aside until the account logs out."""
        self.player = account
        self._forget_dead_cookie()

    def leave_account(self) -> None:
        """Go back to the guest who was set aside, if any. A pass may have been the account's."""
        self._forget_dead_cookie()
        self._set_passes_cookie("")
        self.player = self.guest

    def forget_guest(self) -> None:
        self.guest = None
        self._cookies.update({GUEST_COOKIE: "", SPARE_COOKIE: ""})

    def keep_pass(self, public_id: str, token: str) -> None:
        """Let this browser into one seat, for as long as the token lasts."""
        self._set_passes_cookie(passes.with_seat(self._passes_cookie, public_id, token))

    def keep_claim(self, claim: Claim) -> None:
        self._set_passes_cookie(passes.with_claim(self._passes_cookie, claim))

    def remember(self, name: str, value: str) -> None:
        self._cookies[name] = value

    def write_cookies(self, response: HttpResponseBase) -> None:
        # Only a whole page renews the cookie: a late poll from another tab could undo a change.
        if vars(self).get("guest") and not cast(HtmxRequest, self.request).htmx:
            self._cookies.setdefault(GUEST_COOKIE, self.request.COOKIES.get(GUEST_COOKIE, ""))
        if self.used_pass and not cast(HtmxRequest, self.request).htmx:
            self._cookies.setdefault(PASSES_COOKIE, self._passes_cookie)
        for name, value in self._cookies.items():
            if value:
                secure = settings.SESSION_COOKIE_SECURE
                response.set_cookie(
                    name, value, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
                )
            elif name in self.request.COOKIES:
                response.delete_cookie(name, samesite="Lax")

    def _forget_dead_cookie(self) -> None:
        """A suspended guest's is kept, as the suspension may be lifted."""
        cookie = self.request.COOKIES.get(GUEST_COOKIE, "")
        if not (self.guest or suspended_guest_for(cookie, Purpose.COOKIE)):
            self.forget_guest()

    def _suspended_account(self) -> Player | None:
        """Django keeps the session of an inactive account, but treats it as nobody's."""
        session = self.request.session
        user = User.objects.filter(pk=session.get(SESSION_KEY, 0), is_active=False).first()
        if user and user.get_session_auth_hash() == session.get(HASH_SESSION_KEY):
            return Player.objects.of_account(user.pk)
        return None

    def _guest_awaiting_new_cookie(self) -> Player | None:
        """The guest whose key this very browser replaced, if the answer never reached it."""
        guest = claimed_player(self.request.COOKIES.get(GUEST_COOKIE, ""))
        is_usable = guest and guest.is_guest and not guest.barred_at
        if guest and is_usable and settings.CSRF_COOKIE_NAME in self.request.COOKIES:
            return guest if guest.replaced_from == self.cookie_digest else None
        return None

    @property
    def _passes_cookie(self) -> str:
        return self._cookies.get(PASSES_COOKIE, self.request.COOKIES.get(PASSES_COOKIE, ""))

    def _set_passes_cookie(self, cookie: str) -> None:
        self._cookies[PASSES_COOKIE] = cookie
        vars(self).pop("passes", None)

    def _by_pass(self, guest: Player | None) -> Player | None:
        self.used_pass = self.used_pass or guest is not None
        return guest or self.player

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
