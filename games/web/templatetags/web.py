"""Tags and filters that every template has, with no `{% load %}`."""

from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from games import names
from games.drawing import art, labels, svg, words
from games.models import Seat
from games.rules import Move, Trio
from games.web import links, site, staff
from games.web.http import referring_page
from games.web.identity import visitor

_NAME_OPTIONS = {"url": "profile_url", "rating": "rating_text", "guest": "is_guest"}

register = template.Library()

register.simple_tag(art.sprite, name="pyramid_sprite")
register.simple_tag(labels.die, name="die")
register.simple_tag(art.icon, name="icon")
register.simple_tag(site.current, name="site")
register.filter("origin", links.origin)
register.filter("face", words.face)
register.filter("duration", words.duration)
register.filter("when", words.moment)
register.filter("ago", words.ago)
register.filter("listed", words.listed)
register.filter("time_left", words.time_left)


@register.filter
def drawn(trio: Trio | str, how: str = "") -> SafeString:
    return svg.drawing(Trio.parse(str(trio)), cropped=how == "cropped")


@register.filter
def described(trio: Trio | str) -> str:
    return words.trio(Trio.parse(str(trio)))


@register.simple_tag
def player_name(who: object, *, link: bool = True, **given: Any) -> SafeString:
    """A seat, a player or plain text as a name. `url`, `rating` and `guest` override its own."""
    if not link:
        given["url"] = ""
    if isinstance(who, Seat):
        given.setdefault("guest", who.is_marked_as_guest)
    for option, attribute in _NAME_OPTIONS.items():
        if option not in given:
            given[option] = getattr(who, attribute, "")
    return labels.player_name(str(who), **given)


@register.filter
def games_waiting(request: HttpRequest | None) -> int:
    return visitor(request).games_waiting if request else 0


@register.filter
def is_stranger(request: HttpRequest | None) -> bool:
    """Whether the site is for members only, and this is not one."""
    user = getattr(request, "user", None)
    return site.current().members_only and not (user and user.is_authenticated)


@register.filter
def desk_count(request: HttpRequest | None) -> int | None:
    return staff.desk_count(request) if request else None


@register.inclusion_tag("web/_colophon.html", takes_context=True)
def colophon(context: template.Context) -> dict[str, object]:
    """The footer. Its language switch leads back to this page or, after a POST, to the form."""
    request, game = context.get("request"), context.get("game")
    if not request:
        way_back = ""
    elif request.method == "GET":
        way_back = request.get_full_path()
    else:
        way_back = game.url if game else referring_page(request) or reverse("home")
    return {
        "stranger": is_stranger(request),
        "contact": site.current().contact,
        "way_back": way_back,
    }


@register.inclusion_tag("web/_only_here.html", takes_context=True)
def only_here(context: template.Context) -> dict[str, bool]:
    """Beside a link to send: says so if no other device could open it, and what to do."""
    is_local = links.is_loopback(links.origin(context.get("request")))
    return {"is_local": is_local, "is_party": is_local and bool(links.party_origin())}


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


@register.simple_tag
def your_name(request: HttpRequest) -> str:
    """What to put in a name field at first: the last name used, unless we made it up."""
    player = visitor(request).player
    return names.chosen(player.name) if player else ""


@register.simple_tag
def told(action: str, before: str, after: str) -> str:
    """A move in words."""
    return words.move(Move.parse(f"{action} own {after}"), Trio.parse(before))
