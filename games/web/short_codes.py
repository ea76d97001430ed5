"""Codes that a person reads from one screen, and types or says."""

import re

from django.utils.crypto import get_random_string

# Without the look-alikes 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V.
ALPHABET = "ACDEFHJKMNPRTWXY3479"


def new(length: int) -> str:
    return get_random_string(length, ALPHABET)


def read(text: str, length: int) -> str:
    """The code in capitals, without spaces or hyphens. "" if the text is not that many letters."""
    code = re.sub(r"[\s-]", "", text).upper()
    return code if len(code) == length and code.isascii() and code.isalnum() else ""
