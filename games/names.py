"""Cleaning the text that players show each other: names, and lines such as chat messages."""

import unicodedata
from collections import Counter
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.refusals import BadField

MAX_LENGTH = 40
# Normalising is quadratic in a run of combining marks, so longer text is refused first.
# This leaves room for a name typed in decomposed form, and for a mail address.
MAX_NORMALIZED_LENGTH = 320

_BREAKS_TEXT = {"Cc", "Cs", "Zl", "Zp"}
# These reverse the text that follows a name. Joiners are allowed: scripts and emoji need them.
_REORDERS_TEXT = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_NOT_XML = "\ufffe\uffff"
# Letters and a symbol by category, but drawn as nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
# Phones wrap copied text in direction marks, and editors add a byte order mark.
_WITHOUT_DIRECTION_MARKS = dict.fromkeys(map(ord, _REORDERS_TEXT + "\u200e\u200f\u061c\ufeff"))

# How many combining marks one letter keeps. Polytonic Greek and Thai need three.
_MARKS_PER_LETTER = 3
# Scripts that need more of their own marks, by the first word of their Unicode names.
_OWN_MARKS_PER_LETTER = {"TIBETAN": 8, "HEBREW": 6, "MYANMAR": 6, "ARABIC": 4, "DEVANAGARI": 4}
_REPEATS_OF_A_MARK = 2


def clean_name(text: str) -> str:
    """The name as it is stored. Raises `BadField`."""
    name = text.strip()
    if len(name) > MAX_LENGTH:
        raise _name_too_long()
    if any(map(is_control, text)):
        raise BadField(_("A name cannot contain control characters or line breaks."))
    if not any(map(_is_visible, name)):
        raise BadField(_("Type a name, so that the others know who you are."))
    return _without_piled_marks(name).strip()


def clean_line(text: str, max_length: int) -> str:
    """A message as it is stored: on one line, and empty if nothing in it can be seen."""
    line = " ".join(text.translate(_WITHOUT_DIRECTION_MARKS).split())
    if len(line) > max_length:
        message = _("That is too long: the limit is %(limit)s characters.")
        raise BadField(message % {"limit": max_length})
    if any(map(is_control, line)):
        raise BadField(_("The text cannot contain control characters."))
    return _without_piled_marks(line).strip() if any(map(_is_visible, line)) else ""


def printable(text: str) -> str:
    """Without control characters or piled-up marks, for typed text that must not be refused."""
    return _without_piled_marks("".join(c for c in text if not is_control(c)))


def normalized(text: str) -> str:
    """The text in NFKC. Raises `BadField`, before any work, if it is far too long for a name."""
    if len(text) > MAX_NORMALIZED_LENGTH:
        raise _name_too_long()
    return unicodedata.normalize("NFKC", text)


def is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in _BREAKS_TEXT
        or character in _REORDERS_TEXT
        or character in _NOT_XML
    )


def chosen(name: str) -> str:
    """The name, or "" if it is only the placeholder "Guest" that a one-click game gives."""
    return "" if name in _placeholders() else name


def _name_too_long() -> BadField:
    return BadField(_("A name can have at most 40 characters."))


def _is_visible(character: str) -> bool:
    # Cn counts: it holds the letters and emoji that are newer than this Python.
    category = unicodedata.category(character)
    return (category[0] in "LNPS" or category == "Cn") and character not in _FILLERS


def _without_piled_marks(text: str) -> str:
    """Drop the combining marks that no script needs, which would draw over the lines nearby."""
    kept: list[str] = []
    letter, marks = "", Counter[str]()
    for character in text:
        category = unicodedata.category(character)
        if category in ("Mn", "Me"):
            # A mark with no letter before it would land on the text outside.
            if not letter or marks.total() >= _mark_limit(letter, character):
                continue
            if marks[character] >= _REPEATS_OF_A_MARK:
                continue
            marks[character] += 1
        elif category == "Zs" or _is_visible(character):
            # Only what takes up room starts a new pile: a joiner between two piles does not.
            letter = character
            marks.clear()
        kept.append(character)
    return "".join(kept)


def _mark_limit(letter: str, mark: str) -> int:
    script = _script(letter)
    if script != _script(mark):
        return _MARKS_PER_LETTER
    return _OWN_MARKS_PER_LETTER.get(script, _MARKS_PER_LETTER)


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


@cache
def _placeholders() -> set[str]:
    found = set()
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            found.add(_("Guest"))
    return found
