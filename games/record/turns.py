"""Reading the lines of a record's history."""

import re
import unicodedata

from games.record.errors import Cause, UnreadableRecord
from games.record.value import Departure, Entry
from games.rules import Face, Move, UnreadableMove

_TURN = re.compile(
    r"(?:(?P<number>[0-9]{1,9}) ?[.)]? ?)?P ?(?P<seat>[0-9])\b(?P<rolls>[^:]*):(?P<move>.*)"
)
_TRACES = re.compile(r"\A[0-9]+\W*P ?[0-9]|\b(?:TIP|HOP|SWAP|AIM|DIG) (?:OWN|HOUSE)\b|: ?PASS\Z")
_LOOKALIKES = str.maketrans("‹›", "<>", "\u200b\u200e\u200f\ufeff")


def looks_like_a_turn(text: str) -> bool:
    """Whether a line was meant as a turn, so that a mistyped one is never skipped as a title."""
    tidy = _tidy(text)
    return bool(_TRACES.search(tidy)) or bool(
        _TURN.fullmatch(tidy) and tidy.endswith(tuple(Departure))
    )


def read_turn(text: str, line: int, number: int) -> Entry:
    match = _TURN.fullmatch(_tidy(text))
    if not match:
        raise UnreadableRecord(Cause.UNREADABLE_TURN, line, text=text)
    if match["number"] and int(match["number"]) != number:
        raise UnreadableRecord(Cause.TURN_NUMBER, line, expected=number, found=match["number"])
    rolls = tuple(_roll(word, line) for word in match["rolls"].replace(",", " ").split())
    return Entry(int(match["seat"]), rolls, _move(match["move"].strip(), line), line)


def _tidy(text: str) -> str:
    # Normalising a long run of accents takes quadratic time, so it is done a character at a time.
    if not text.isascii():
        text = "".join(unicodedata.normalize("NFKC", c) for c in text.translate(_LOOKALIKES))
    return " ".join(text.upper().split())


def _roll(word: str, line: int) -> Face:
    try:
        return Face(word)
    except ValueError:
        raise UnreadableRecord(Cause.UNREADABLE_ROLL, line, text=word) from None


def _move(text: str, line: int) -> Move | Departure:
    if text in Departure.__members__:
        return Departure(text)
    # An arrow belongs to the piece that it touches with its open side, whatever the spacing.
    spaced = re.sub(" ?> ?", "> ", re.sub(" ?< ?", " <", text))
    words = [word.lower() if word in ("OWN", "HOUSE") else word for word in spaced.split()]
    try:
        return Move.parse(" ".join(words))
    except UnreadableMove:
        raise UnreadableRecord(Cause.UNREADABLE_MOVE, line, text=" ".join(words)) from None
