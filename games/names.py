"""What a player may be called."""

import unicodedata
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.refusals import BadField

MAX_LENGTH = 40

_BREAKS_TEXT = {"Cc", "Cs", "Zl", "Zp"}
# These reverse the text that follows a name. Joiners are allowed: scripts and emoji need them.
_REORDERS_TEXT = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_NOT_XML = "\ufffe\uffff"
# Letters and a symbol by category, but drawn as nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


def is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _BREAKS_TEXT
        or unicodedata.bidirectional(character) in _REORDERS_TEXT
        or character in _NOT_XML
    )


def _is_visible(character: str) -> bool:
    # Cn counts: it holds the letters and emoji that are newer than this Python.
    category = unicodedata.category(character)
    return (category[0] in "LNPS" or category == "Cn") and character not in _FILLERS


def clean_name(text: str) -> str:
    name = text.strip()
    if len(name) > MAX_LENGTH:
        raise BadField(_("A name can have at most 40 characters."))
    if any(map(is_control, text)):
        raise BadField(_("A name cannot contain control characters or line breaks."))
    if not any(map(_is_visible, name)):
        raise BadField(_("Type a name, so that the others know who you are."))
    return name


def chosen(name: str) -> str:
    """The name, unless it is only the stand-in under which one click starts a game."""
    return "" if name in _stand_ins() else name


@cache
def _stand_ins() -> set[str]:
    found = set()
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            found.add(_("Guest"))
    return found
