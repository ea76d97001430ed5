"""Cached templates for the live table, which is drawn at every move. Other pages do not use them.

A part sees nothing but its arguments and the language, and those are its key. So it cannot go
stale, or show one player what was drawn for another.
"""

import html
import re
import secrets
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Model
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString
from django.utils.translation import get_language

# Random, so that no player's text can pass for it.
_GAP = secrets.token_hex(8)
_INDENTATION = re.compile(r"\n\s+")


class Blank(NamedTuple):
    """A value that a part only prints, such as a name. It is filled in, and is not in the key."""

    value: object

    def escaped(self) -> str:
        value = self.value
        text = value if isinstance(value, str) else str(value)
        return text if isinstance(text, SafeString) else html.escape(text)


def part(template: str, /, **values: object) -> SafeString:
    blanks = {}
    for name, value in values.items():
        if type(value) is Blank:
            blanks[name], values[name] = value.escaped(), Blank
    pieces = list(_pieces(template, get_language(), **values))
    pieces[1::2] = [blanks[name] for name in pieces[1::2]]
    return SafeString("".join(pieces))


def unindented(markup: str) -> SafeString:
    """Less to compress and send. It looks the same, unless it has a <pre> or a <textarea>."""
    return SafeString(_INDENTATION.sub("\n", markup.strip()))


@lru_cache(maxsize=8192, typed=True)
def _pieces(template: str, language: str, /, **values: object) -> tuple[str, ...]:
    """Markup, the name of a blank, markup, and so on."""
    if any(isinstance(value, Model) for value in values.values()):
        raise TypeError(f"{template} was given a model, which stays equal when its fields change.")
    gaps = {name: f"{_GAP}{name}{_GAP}" for name, value in values.items() if value is Blank}
    return tuple(unindented(render_to_string(template, values | gaps)).split(_GAP))


@receiver(file_changed)
def _forget_parts(**kwargs: object) -> None:
    """So that under `runserver` an edited template shows at once."""
    _pieces.cache_clear()
