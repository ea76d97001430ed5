"""Who is calling. Cookies count for nothing here, so no call needs a CSRF token."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from games.models import Player
from games.refusals import Suspended
from games.web.api.errors import Unauthorized
from games.web.models.tokens import ApiToken


class Call(HttpRequest):
    auth: Player


class BearerToken(HttpBearer):
    def __call__(self, request: HttpRequest) -> Player:
        player: Player | None = super().__call__(request)
        if player is None:
            raise Unauthorized
        return player

    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        player = ApiToken.objects.holder(token.strip())
        if player is None and (suspended := ApiToken.objects.suspended_holder(token.strip())):
            raise Unauthorized(str(Suspended(suspended.bar_reason)))
        return player


bearer = BearerToken()

# For a call that anyone with the link may make. Its view asks `reader` who that is.
TOKEN_OPTIONAL: dict[str, object] = {"security": [{}, {"BearerToken": []}]}


def reader(request: HttpRequest) -> Player | None:
    """No token makes a watcher, but a false one is still refused."""
    return bearer(request) if "Authorization" in request.headers else None
