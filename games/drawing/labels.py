"""Small pieces of markup that many pages share. See docs/frontend.md."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games.drawing import words


def die(face: str, classes: str = "") -> SafeString:
    """The die with this face up: its picture and its word."""
    return format_html(
        '<span class="{}"><svg viewBox="0 0 100 100" aria-hidden="true">'
        '<use href="#face-{}"/></svg><b>{}</b></span>',
        f"die {classes}".strip(),
        face,
        words.face(face),
    )


def player_name(
    name: str, *, url: str = "", rating: object = "", guest: bool = False
) -> SafeString:
    """A name in a box of its own, which no length, direction or pile of accents can leave."""
    markup = format_html("<bdi>{}</bdi>", name)
    if url:
        markup = format_html('<a href="{}">{}</a>', url, markup)
    note = pgettext("mark after a name", "guest") if guest else rating
    # "Guest" and "Guest 2" already say so.
    if note and note != name.rstrip(" 1234").lower():
        markup += format_html(" <small>{}</small>", note)
    return format_html('<span class="player">{}</span>', markup)
