"""Live fragments, which the server pushes to open pages: see docs/server.md."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.translation import get_language

VERSION_HEADER = "Live-Version"
AUDIENCE_HEADER = "Live-Audience"
# On a request that the server makes for a stream, and not the page itself.
PUSHED_HEADER = "Live-Pushed"
# On a table in which its reader's fast clock runs: the game, its turn, and its `changed_at`.
TURN_HEADER = "Live-Turn"

V = TypeVar("V", bound=Callable[..., object])

_live_views: set[object] = set()


def live_view(view: V) -> V:
    """Let a page's stream follow this view. It must be the outermost decorator."""
    _live_views.add(view)
    return view


def live_view_at(path: str) -> object | None:
    try:
        view = resolve(path).func
    except Resolver404:
        return None
    return view if view in _live_views else None


def is_pushed(request: HttpRequest) -> bool:
    """Such a request does not show that its reader is there: their stream may be dead."""
    return PUSHED_HEADER in request.headers


def mark_live(response: HttpResponse, version: object, audience: str = "") -> HttpResponse:
    """The view must answer 204, marked likewise, while `?version=` is still its version.

    Give an `audience` only if everyone in it, reading this language, would get these very bytes.
    The fragment is then drawn once for all of them.
    """
    response[VERSION_HEADER] = str(version)
    if audience:
        response[AUDIENCE_HEADER] = f"{audience}-{get_language()}"
    return response
