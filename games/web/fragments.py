"""Live fragments, which the server pushes to open pages: see docs/server.md."""

from base64 import b64encode
from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from games.models import Player

VERSION_HEADER = "Live-Version"
AUDIENCE_HEADER = "Live-Audience"
# On a request that the server makes for a stream, and not the page itself.
PUSHED_HEADER = "Live-Pushed"
# On a table in which its reader's fast clock runs: the game, its turn, and its `changed_at`.
TURN_HEADER = "Live-Turn"
# On a fragment whose next version may be drawn with the change: its `reader_key`.
READER_HEADER = "Live-Reader"
# The version of a fragment that has nothing in it.
EMPTY = "none"
# A session that merely expires revokes nothing, so its key outlasts it by at most this long.
READER_KEY_SECONDS = 120

V = TypeVar("V", bound=Callable[..., object])
Peek = Callable[[str], str | None]

_live_views: set[object] = set()


def live_view(view: V) -> V:
    """Let a page's stream follow this view. It must be the outermost decorator."""
    _live_views.add(view)
    return view


def peeked_by(peek: Peek) -> Callable[[V], V]:
    """Spare a stream its fetch as it connects, unless the page is behind.

    `peek` gives the fragment's version from its topic alone, or None if it cannot tell.
    """

    def decorate(view: V) -> V:
        vars(view)["peek"] = peek
        return view

    return decorate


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


def reader_key(topic: str, player: Player) -> str:
    """Addresses a drawing to the pages that are this player's, in the active language.

    Give it only to such a page. Replacing `Player.key` revokes it.
    """
    period = int(timezone.now().timestamp() // READER_KEY_SECONDS)
    reader = f"{topic} {player.key} {get_language()} {period}"
    return salted_hmac("games.web.fragments", reader, algorithm="sha256").hexdigest()[:32]


def as_text(encoding: str, content: bytes) -> str:
    """A fragment as an event stream carries it."""
    return f"{encoding or 'identity'} {b64encode(content).decode()}"
