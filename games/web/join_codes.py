"""Short codes that people read off a screen, and say or type in place of a link."""

from typing import Any

from django.db.models import Manager, QuerySet
from django.utils.crypto import get_random_string

# No vowels, so that no code is a word, and nothing that looks like another character.
ALPHABET = "CDFHJKMNPQRTVWX34679"
# The length tells the kinds apart. An invitation's is harder to guess, as it opens the site.
TOURNAMENT_LENGTH, INVITATION_LENGTH = 6, 8


def unused(rows: "Manager[Any] | QuerySet[Any]", length: int) -> str:
    while rows.filter(code=(code := get_random_string(length, ALPHABET))).exists():
        pass
    return code


def as_stored(typed: str) -> str:
    """In any letter case, and with any spaces or dashes."""
    return "".join(filter(str.isalnum, typed)).upper()
