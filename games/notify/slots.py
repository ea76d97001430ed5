"""What the table offers once it is someone else's turn, or the game is over."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html

from games.notify import due, telling
from games.notify.reminders import Reminders
from games.table import slots
from games.table.parts import Blank, part
from games.table.scene import Scene
from games.web import site
from games.web.identity import visitor


@slots.fills(slots.Place.NOTE)
def whereabouts(request: HttpRequest, scene: Scene) -> str:
    """Asks `whereabouts.js` to report when this player leaves the table and comes back."""
    game = scene.game
    if not (scene.live and scene.you and scene.has_company) or scene.hurried or game.finished:
        return ""
    here = "off" if game.seat(scene.you).stepped_out else "on"
    return format_html('<i hidden data-here="{}" data-url="{}here/"></i>', here, scene.url)


@slots.fills(slots.Place.WAIT)
def while_waiting(request: HttpRequest, scene: Scene) -> str:
    """A move or a push leaves out what needs a query, and the page then asks for that."""
    return meanwhile(request, scene, may_query="HX-Request" not in request.headers)


@slots.fills(slots.Place.MORE)
def tell_of_the_end(request: HttpRequest, scene: Scene) -> str:
    return tell_button(request, scene)


def meanwhile(request: HttpRequest, scene: Scene, *, may_query: bool) -> str:
    player = scene.player
    if not (player and scene.may_resign) or scene.your_turn or scene.hurried:
        return ""
    is_watched = not scene.has_company or telling.mover_is_watching(scene)
    waiting = visitor(request).games_waiting
    looks_up = may_query and not is_watched
    if is_watched:
        asks_in = telling.QUIET.seconds if scene.has_company else None
    else:
        asks_in = 0 if site.current().sends_notices and not looks_up else None
    style = "quiet" if is_watched else "" if waiting else "primary"
    may_set_up = looks_up and not visitor(request).used_pass
    remind = ""
    if looks_up and Reminders(player).offered(scene.game):
        remind = render_to_string("notify/_remind.html", {"game": scene.game}, request)
    return part(
        "notify/_meanwhile.html",
        url=Blank(scene.url),
        asks_in=asks_in,
        waiting=waiting,
        in_match=scene.game.match_id is not None,
        tell=Blank(tell_button(request, scene, style)),
        remind=Blank(remind),
        offer_notices=may_set_up and not waiting and due.could_turn_on_notices(player),
    )


def tell_button(request: HttpRequest, scene: Scene, style: str = "") -> str:
    message = telling.message(request, scene)
    if message is None:
        return ""
    return part(
        "notify/_tell.html",
        style=style,
        url=Blank(scene.url),
        label=Blank(message.label),
        text=Blank(message.text),
        link=Blank(message.url),
    )
