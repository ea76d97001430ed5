"""A browser in the queue. A cookie marks it, so that other visitors' pages cost no query."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.seeks import queue
from games.seeks.queue import Place, State
from games.social import visitors
from games.web.identity import visitor
from games.web.middleware import Middleware

COOKIE = "seeking"


def stay(request: HttpRequest) -> Place:
    player = visitor(request).player
    place = queue.stay(player) if player else Place(State.OUT)
    if place.is_waiting:
        visitors.note(request)
    return place


def with_cookie(response: HttpResponse, place: Place) -> HttpResponse:
    """Once paired, the cookie lasts until the browser arrives at the table."""
    if place.state != State.OUT:
        age, secure = queue.PAGE_RETURNS_WITHIN, settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, "on", age, secure=secure, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(COOKIE, samesite="Lax")
    return response


def place_kept_at_table(request: HttpRequest) -> Place | None:
    place: Place | None = vars(request).get("place_in_queue")
    return place


class QueueMiddleware(Middleware):
    """Opening a table keeps a place in the queue, or leads to the opponent who has been found.

    That is how a browser with no script can play the computer while it waits.
    """

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        place = place_kept_at_table(request)
        if place and place.game and response.status_code == 200:
            place = Place(State.OUT)
        return with_cookie(response, place) if place else response

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        route = request.resolver_match
        if not request.COOKIES.get(COOKIE) or not route or route.url_name != "game":
            return None
        place = vars(request)["place_in_queue"] = stay(request)
        if place.game and place.game.public_id != kwargs["game_id"]:
            return redirect(place.game)
        return None
