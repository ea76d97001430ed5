"""Finding the tags and turns in a text, however it is wrapped and whatever surrounds them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from games.record import tags, turns
from games.record.errors import Cause, UnreadableRecord
from games.record.lines import UNDECODED, Passage

# No tag or turn is longer, even if it is wrapped and indented.
_LOOKAHEAD = 2000
_LONGEST_OPENING = 40
_BUFFER_LENGTH = 16 * 1024

# White space, list bullets, Markdown's marks, and DOS's end of file.
_DECORATION = re.compile(rf"[\s`*_~•\\\x1a{turns.IGNORED}-]*+")
_BLANK_LINE = re.compile(r"\n[^\n]*\n")
# Where a record resumes after other words on its line: at a game's first tag, or after "Ann: ".
_AFTER_SPEAKER = r"(?:(?<=[:>\]] )|(?<=[:>\]]\t))"
_RESUMES = re.compile(
    rf"(?={tags.FIRST_TAG})|{_AFTER_SPEAKER}(?={tags.QUOTED_TAG})"
    r"|(?<![^\s`])(?=(?P<number>[0-9]{1,4})[.)]\s*+P\s*+[0-9])"
)
_SPEAKER = re.compile(_AFTER_SPEAKER)


class Kind(Enum):
    TAG = auto()
    UNKNOWN_TAG = auto()
    TURN = auto()
    PROSE = auto()
    GAP = auto()


class Item(NamedTuple):
    kind: Kind
    passage: Passage
    offset: int  # characters from the start of the text to the end of this item


class Scanner:
    """Iterates over a text's items, a few lines at a time, so that an error stops it early.

    `_text` is those lines as written. `_plain` is the same length, in plain capital letters.
    """

    def __init__(self, lines: Iterator[Passage]) -> None:
        self._unread: Iterator[Passage] | None = lines
        self._lines: list[Passage] = []
        self._starts = [0]
        self._text = self._plain = ""
        self._position = self._dropped = 0
        self._next_turn = 0  # 0 until a tag has been seen
        self._after_turn = False

    def __iter__(self) -> Iterator[Item]:
        while self._refill():
            skipped = _DECORATION.match(self._plain, self._position)
            if skipped and skipped[0]:
                self._after_turn &= "\n" not in skipped[0]
                start, self._position = self._position, skipped.end()
                # At the end of the buffer this lets the reader count the size of endless blanks.
                if _BLANK_LINE.search(skipped[0]) or self._position == len(self._plain):
                    yield self._item(Kind.GAP, "", start)
            else:
                yield self._next_item()

    def _next_item(self) -> Item:
        start, after_turn = self._position, self._after_turn
        line_end = self._starts[self._index(start) + 1] - 1
        self._after_turn = False
        if self._text[start] == "[" and (tag := self._tag(start, line_end)):
            return tag
        if match := turns.TURN.match(self._plain, start, start + _LOOKAHEAD):
            self._next_turn, self._after_turn = self._next_turn + 1, True
            return self._take(Kind.TURN, match[0], match.end())
        if self._text[start] == "#" and self._begins_line(start):
            return self._take(Kind.GAP, "", line_end)
        end = self._prose_end(start, line_end, after_turn)
        text, plain = self._text[start:end].strip(), self._plain[start:end]
        if not after_turn and turns.looks_like_a_turn(plain, self._next_turn):
            if UNDECODED.search(text):
                raise UnreadableRecord(Cause.ENCODING, self._line_number(start))
            raise turns.fault(text, plain, self._line_number(start))
        return self._take(Kind.PROSE, text, end)

    def _tag(self, start: int, line_end: int) -> Item | None:
        limit = start + _LOOKAHEAD
        if not tags.KNOWN_TAG.match(self._text, start, limit):
            unknown = tags.TAG.match(self._text, start, min(limit, line_end))
            return self._take(Kind.UNKNOWN_TAG, "", unknown.end()) if unknown else None
        match = tags.TAG.match(self._text, start, limit)
        if not match or tags.TAG_ON_A_LATER_LINE.search(match[0]):
            text = self._text[start:line_end].strip()
            raise UnreadableRecord(Cause.UNREADABLE_TAG, self._line_number(start), text=text)
        self._next_turn = 1
        return self._take(Kind.TAG, match[0], match.end())

    def _prose_end(self, start: int, line_end: int, after_turn: bool) -> int:
        """Where the record resumes on this line, or else the line's end."""
        position = start + 1
        while match := _RESUMES.search(self._plain, position, line_end + _LONGEST_OPENING):
            found = match.start()
            if found >= line_end:
                break
            if not match["number"]:
                return found
            due = int(match["number"]) == self._next_turn and not self._next_line_is_due(line_end)
            if due and (after_turn or _SPEAKER.match(self._plain, found)):
                return found
            position = found + 1
        return line_end

    def _next_line_is_due(self, line_end: int) -> bool:
        """If the next turn has a line of its own, a comment was only talking about it."""
        return self._plain.startswith(f"{self._next_turn}.", line_end + 1)

    def _take(self, kind: Kind, text: str, end: int) -> Item:
        start, self._position = self._position, end
        return self._item(kind, text, start)

    def _item(self, kind: Kind, text: str, start: int) -> Item:
        return Item(kind, Passage(text, self._line_number(start)), self._dropped + self._position)

    def _index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _line_number(self, position: int) -> int:
        return self._lines[self._index(position)].line

    def _begins_line(self, position: int) -> bool:
        before = _DECORATION.match(self._plain, self._starts[self._index(position)])
        return before is not None and before.end() == position

    def _refill(self) -> bool:
        """Read more lines if few are left. False at the end of the text."""
        if self._unread and len(self._text) - self._position < _LOOKAHEAD:
            current = self._index(self._position)
            lines, dropped, added = self._lines[current:], self._starts[current], 0
            for line in self._unread:
                lines.append(line)
                added += len(line.text) + 1
                if added > _BUFFER_LENGTH:
                    break
            else:
                self._unread = None
            self._lines = lines
            self._starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
            self._text = "".join(f"{line.text}\n" for line in lines)
            self._plain = _plain(self._text)
            self._position -= dropped
            self._dropped += dropped
        return self._position < len(self._text)


def _plain(text: str) -> str:
    return text.upper() if text.isascii() else "".join(map(_plain_character, text))


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return turns.IGNORED
    plain = unicodedata.normalize("NFKC", {"‹": "<", "›": ">"}.get(character, character)).upper()
    return plain if len(plain) == 1 else character
