"""Reading the tags at the head of a record."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import TypeVar

from games.dice import NONCE
from games.record.dates import possible_dates
from games.record.errors import Cause, UnreadableRecord
from games.record.lines import UNDECODED, Passage, unwrapped
from games.record.value import Ending, Entry, Record
from games.rules import MAX_PLAYERS, RuleSet

_LONGEST_NAME = 40
_NAMES = "Rules|Date|Bots|MatchGame|Commitment|Nonces|Secret|Winners?|Ended"
_QUOTES = "\"“”„‟«»″'‘’‚"
_KNOWN_NAME = rf"(?i:{_NAMES}|Player\s*+[0-9]++)(?![\w.-])"

KNOWN_TAG = re.compile(rf"\[\s*+{_KNOWN_NAME}")
QUOTED_TAG = rf"\[\s*+{_KNOWN_NAME}\s*+[{_QUOTES}]"
FIRST_TAG = rf"\[\s*+(?i:Rules)\s*+[{_QUOTES}]"
TAG_ON_A_LATER_LINE = re.compile(rf"\n\s*+{QUOTED_TAG}")
# A value in straight quotes ends where the format says. In any other quotes it may hold more of
# them, so it ends at the first that closes a tag.
TAG = re.compile(
    rf"""\[ \s*+ (?P<name> {_KNOWN_NAME} | \w[\w.-]*+ ) [\s:=]*+
    (?: "(?P<straight> (?:\\.|[^\\"])*+ )" \s*+ \\?\]
      | [{_QUOTES}] (?P<curly> (?:\\.|[^\\])*? ) [{_QUOTES}] \s*+ \\?\]
      | (?P<bare> [^]{_QUOTES}]*+ ) \]
    )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r'\\([\\"“”„])')

_T = TypeVar("_T")
_Word = TypeVar("_Word", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    text: str  # between the quotes, on one line
    line: int

    @property
    def value(self) -> str:
        """The text without invisible characters, such as the soft hyphens that chat adds."""
        return "".join(c for c in self.text if unicodedata.category(c) != "Cf").strip()

    def error(self, cause: Cause, **details: object) -> UnreadableRecord:
        return UnreadableRecord(cause, self.line, tag=self.name, text=self.value, **details)


def read_tag(passage: Passage) -> Tag:
    """Read a known tag that `TAG` matched."""
    match = TAG.match(passage.text)
    assert match
    name = "".join(match["name"].split()).casefold().capitalize()
    name = {"Winner": "Winners", "Matchgame": "MatchGame"}.get(name, name)
    text = unwrapped(match["straight"] or match["curly"] or match["bare"] or "")
    if UNDECODED.search(text):
        cause = Cause.UNDECODED_NAME if name.startswith("Player") else Cause.ENCODING
        raise UnreadableRecord(cause, passage.line, text=UNDECODED.sub("?", text))
    return Tag(name, text, passage.line)


def is_cut_short(text: str) -> bool:
    """Whether a line is the first letters of a record, the rest of which is missing."""
    return len(text) > 1 and "[Rules".startswith(text)


def build_record(tags: dict[str, Tag], entries: tuple[Entry, ...]) -> Record:
    lines = {name: tag.line for name, tag in tags.items()}

    def required(name: str) -> Tag:
        if name not in tags:
            raise UnreadableRecord(Cause.MISSING_TAG, min(lines.values()), tag=name)
        return tags[name]

    def optional(name: str, read: Callable[[Tag], _T]) -> _T | None:
        return read(tags[name]) if name in tags and tags[name].value else None

    rules = _word(required("Rules"), RuleSet, Cause.RULES)
    count = max((_seat(tag) for name, tag in tags.items() if name.startswith("Player")), default=1)
    return Record(
        rules=rules,
        date=optional("Date", _date),
        players=tuple(_name(required(f"Player{seat}")) for seat in range(1, count + 1)),
        bots=optional("Bots", lambda tag: _seats(tag, count)) or (),
        match_game=optional("MatchGame", _game_number),
        commitment=optional("Commitment", lambda tag: _hex(tag).hex()),
        nonces=optional("Nonces", lambda tag: _nonces(tag, count)) or (),
        secret=optional("Secret", _hex),
        winners=_seats(tags["Winners"], count) if "Winners" in tags else None,
        ended=optional("Ended", lambda tag: _word(tag, Ending, Cause.ENDING)),
        entries=entries,
        tag_lines=lines,
    )


def _unescape(match: re.Match[str]) -> str:
    # An escaped curly quote was a straight one until a word processor got to it.
    return "\\" if match[1] == "\\" else '"'


def _seat(tag: Tag) -> int:
    for seat in range(1, MAX_PLAYERS + 1):
        if tag.name == f"Player{seat}":
            return seat
    raise tag.error(Cause.PLAYER_COUNT)


def _word(tag: Tag, words: type[_Word], otherwise: Cause) -> _Word:
    try:
        return words("-".join(tag.value.lower().replace("–", "-").split()))
    except ValueError:
        raise tag.error(otherwise) from None


def _date(tag: Tag) -> date | None:
    if "?" in tag.value:  # Chess players write an unknown date as ????.??.??.
        return None
    match possible_dates(tag.value):
        case [day]:
            return day
        case [one, other, *_]:
            raise tag.error(Cause.AMBIGUOUS_DATE, one=one, other=other)
    raise tag.error(Cause.DATE)


def _name(tag: Tag) -> str:
    name = _ESCAPE.sub(_unescape, tag.text).replace("\t", " ")
    if not 0 < len(name) <= _LONGEST_NAME or any(
        unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in name
    ):
        raise tag.error(Cause.NAME)
    return name


def _seats(tag: Tag, players: int) -> tuple[int, ...]:
    seats = [word.removeprefix("p") for word in _words(tag)]
    if len(set(seats)) < len(seats) or set(seats) - {str(n + 1) for n in range(players)}:
        raise tag.error(Cause.SEATS)
    return tuple(sorted(map(int, seats)))


def _nonces(tag: Tag, players: int) -> tuple[str, ...]:
    nonces = _words(tag)
    if "," in tag.value:  # The list is one long word, which wrapping may break anywhere.
        nonces = "".join(tag.value.lower().split()).strip(",").split(",")
    if len(nonces) != players or not all(map(NONCE.match, nonces)):
        raise tag.error(Cause.NONCES)
    return tuple(nonces)


def _game_number(tag: Tag) -> int:
    if not re.fullmatch("[1-9][0-9]{0,2}", tag.value):
        raise tag.error(Cause.GAME_NUMBER)
    return int(tag.value)


def _hex(tag: Tag) -> bytes:
    digits = "".join(tag.value.split())
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise tag.error(Cause.HEX)
    return bytes.fromhex(digits)


def _words(tag: Tag) -> list[str]:
    return tag.value.lower().replace(",", " ").split()
