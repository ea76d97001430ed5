"""A site for members only. Every route is closed to strangers, except those that are named here."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.db import Error, close_old_connections
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _

from games.club import identity
from games.refusals import Forbidden
from games.web import site
from games.web.api.errors import Unauthorized, answer
from games.web.errors import refused
from games.web.http import HtmxRequest, referring_page
from games.web.identity import visitor
from games.web.middleware import Middleware
from games.web.models.tokens import ApiToken

OPEN_ROUTES = {
    "healthz",
    # The way in, and what its pages need.
    "account_login",
    "account_logout",  # It calls off a login that waits for its second step.
    "mfa_authenticate",
    "mfa_login_webauthn",
    "invitation",
    "enter-code",
    "join-code",
    "language",
    "logo",
    # Only a confirmed address gets a reset.
    "confirm-mail",
    "confirm-old-sign-up",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "unsubscribe",
}
# A suspended member is a stranger, but their data is still theirs.
OPEN_TO_SUSPENDED = {"personal-data", "account_delete"}
CREATE_GUEST = "/api/v1/guests"


class MembersOnly(Forbidden):
    code = "members-only"
    message = _("This site is for its members. Log in to go on.")


class MembersOnlyMiddleware(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        if (own := site.current()) is site.UNKNOWN:
            with suppress(Error, OSError):  # Until the copy can be made, the site is closed.
                identity.refresh_copy()
            own = site.current()
        if not own.members_only:
            return self.get_response(request)
        if _is_member(request):
            if request.path_info == CREATE_GUEST:
                return answer(MembersOnly("This site has no guests. Use an account's token."))
            response = self.get_response(request)
            if "private" not in response.get("Cache-Control", "private"):
                patch_cache_control(response, private=True)  # Or a proxy could show it to anyone.
            return response
        return (
            self.get_response(request)
            if _is_open(request)
            else _turn_away(cast(HtmxRequest, request))
        )


def admits_stream(headers: Sequence[tuple[bytes, bytes]]) -> bool:
    """Whether these are a member's headers. Event streams never pass through the middleware."""

    def header(name: bytes) -> str:
        return b"; ".join(value for key, value in headers if key == name).decode("latin-1")

    close_old_connections()
    if _is_members_token(header(b"authorization")):
        return True
    session_key = parse_cookie(header(b"cookie")).get(settings.SESSION_COOKIE_NAME)
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    return auth.get_user(request).is_authenticated


def _is_member(request: HttpRequest) -> bool:
    """A token also opens the pages that programs read, such as a game's record."""
    authorization = request.headers.get("Authorization", "")
    if _is_call(request) and authorization.lower().startswith("bearer"):
        return _is_members_token(authorization)  # A call acts as its token, whatever its cookies.
    if request.user.is_authenticated:
        return True
    # Only to read: a form would make a new guest.
    return request.method in ("GET", "HEAD") and _is_members_token(authorization)


def _is_members_token(authorization: str) -> bool:
    scheme, _space, token = authorization.partition(" ")
    holder = ApiToken.objects.holder(token.strip()) if scheme.lower() == "bearer" else None
    return holder is not None and not holder.is_guest


def _is_call(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _is_open(request: HttpRequest) -> bool:
    # A link that has lost its last slash in a message is let through, to be redirected.
    for path in (request.path_info, f"{request.path_info}/"):
        with suppress(Resolver404):
            name = resolve(path).view_name
            if name in OPEN_TO_SUSPENDED:
                suspended = visitor(request).barred
                return suspended is not None and not suspended.is_guest
            return name in OPEN_ROUTES
    return False


def _turn_away(request: HtmxRequest) -> HttpResponse:
    """The answer depends on nothing stored, so it does not tell whether a game or a name exists."""
    if _is_call(request):
        return answer(Unauthorized("This site is for its members. Send an account's token."))
    if request.method in ("GET", "HEAD") and not request.htmx:
        return redirect_to_login(request.get_full_path())
    # A form or a fragment cannot be opened again after logging in, but its page can.
    login_url = redirect_to_login(referring_page(request) or reverse("home"))["Location"]
    page = partial(render, request, "club/members_only.html", {"login_url": login_url})
    response = refused(request, MembersOnly(), page)
    if request.htmx:
        response["HX-Redirect"] = login_url
    return response
