"""Templates that depend on a few plain values, rendered once and then reused.

A part sees nothing but its arguments and the language, and those are its key. So it cannot go
stale, or show one player what was drawn for another.
"""

import html
from functools import lru_cache

from django.conf import settings
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

# No name holds a control character, so no player's text can pass for this.
_URL = "\x1furl\x1f"


def part(template: str, /, *, url: str = "", **values: object) -> SafeString:
    """A game's `url` is filled in afterwards, so that all games share one rendering."""
    if settings.DEBUG:
        _render.cache_clear()  # so that an edited template shows at once
    markup = _render(template, get_language(), **values)
    return SafeString(markup.replace(_URL, html.escape(url))) if url else markup


@lru_cache(maxsize=8192, typed=True)
def _render(template: str, language: str, /, **values: object) -> SafeString:
    if any(isinstance(value, Model) for value in values.values()):
        raise TypeError(f"{template} was given a model, which stays equal when its fields change.")
    return SafeString(render_to_string(template, {"url": _URL, **values}).strip())
