"""From a file to its records: encodings, titles, and where one game ends and the next begins."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from games.record.errors import Cause, UnreadableRecord
from games.record.tags import Tag, build_record, read_tags
from games.record.turns import looks_like_a_turn, read_turn
from games.record.value import Entry, Record
from games.rules import MAX_TURNS

MAX_BYTES = 1024 * 1024

_PADDING = " \t\n\xa0\ufeff\u200b\x1a"
_LONGEST_TITLE_LINES = 100
_REMARKS = ("#", "```")
_UNDECODED = re.compile("[\0\ud800-\udfff]")
# Windows code pages disagree about letters, but share these quotes, dashes and the hard space.
_WINDOWS_PUNCTUATION = {
    0xDC00 + byte: bytes([byte]).decode("cp1252") for byte in b"\x84\x91\x92\x93\x94\x96\x97\xa0"
}


def read(source: str | bytes | io.BufferedReader) -> Iterator[Record]:
    """Each game in a text or a file, holding one at a time. Raises `UnreadableRecord`."""
    draft, stray, after_gap = _Draft(), None, False
    size = 0
    for line, raw in enumerate(_lines(source), 1):
        size += len(raw.encode(errors="replace"))
        if size > MAX_BYTES:
            raise UnreadableRecord(Cause.TOO_BIG, line)
        text = raw.strip(_PADDING).strip()
        if not text or text.startswith(_REMARKS):
            after_gap = True
            continue
        text = text.translate(_WINDOWS_PUNCTUATION)
        if _UNDECODED.search(text):
            raise UnreadableRecord(Cause.ENCODING, line)

        if (tags := read_tags(text, line)) is not None:
            for tag in tags:
                if following := draft.split_before(tag, after_gap):
                    yield draft.record()
                    draft, size = following, len(raw)
                draft.add_tag(tag, after_gap)
                after_gap = False
            stray = None
        elif looks_like_a_turn(text):
            if stray and draft.tags:
                raise stray
            draft.add_turn(text, line)
        else:  # A title, as long as tags come next.
            stray = stray or UnreadableRecord(Cause.STRAY_TEXT, line, text=text)
            if line - stray.line > _LONGEST_TITLE_LINES:
                raise stray
            after_gap = True

    if not draft.tags:
        raise UnreadableRecord(Cause.EMPTY, stray.line if stray else 0)
    if stray:
        raise stray
    yield draft.record()


@dataclass
class _Draft:
    """The game that is being read. `paragraph` has the tags since the last blank line or title."""

    tags: dict[str, Tag] = field(default_factory=dict)
    paragraph: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    def add_tag(self, tag: Tag, after_gap: bool) -> None:
        if tag.name in self.tags:
            raise tag.error(Cause.REPEATED_TAG)
        if after_gap:
            self.paragraph = []
        self.tags[tag.name] = tag
        self.paragraph.append(tag.name)

    def add_turn(self, text: str, line: int) -> None:
        if not self.tags:
            raise UnreadableRecord(Cause.MISSING_TAG, line, tag="Rules")
        if len(self.entries) == MAX_TURNS:
            raise UnreadableRecord(Cause.TOO_MANY_TURNS, line)
        self.entries.append(read_turn(text, line, len(self.entries) + 1))

    def split_before(self, tag: Tag, after_gap: bool) -> "_Draft | None":
        """The next game, if this tag belongs to it.

        A game with no turns is over only when a tag comes again. The next began with that tag's
        paragraph, or, in a file with no blank lines, with the tag that began this one.
        """
        if self.entries:
            return _Draft()
        if tag.name not in self.tags or not {"Rules", "Player1"} <= self.tags.keys():
            return None
        if after_gap:
            return _Draft()
        if tag.name not in self.paragraph:
            return _Draft({name: self.tags.pop(name) for name in self.paragraph}, self.paragraph)
        return _Draft() if tag.name == next(iter(self.tags)) else None

    def record(self) -> Record:
        return build_record(self.tags, tuple(self.entries))


def _lines(source: str | bytes | io.BufferedReader) -> Iterator[str]:
    text: IO[str]
    if isinstance(source, str):
        text = io.StringIO(source, newline=None)
    else:
        file = io.BufferedReader(io.BytesIO(source)) if isinstance(source, bytes) else source
        encoding = _encoding(file.peek(64)[:64])
        errors = "surrogateescape" if encoding == "utf-8" else "replace"
        text = io.TextIOWrapper(file, encoding, errors)
    with text:
        yield from iter(lambda: text.readline(MAX_BYTES + 1), "")


def _encoding(start: bytes) -> str:
    """With no byte order mark, UTF-16 shows in the zero half of each Latin letter."""
    if start.startswith(b"\xff\xfe") or start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    if start.startswith(b"\xfe\xff") or start[::2].count(0) > len(start) / 4:
        return "utf-16-be"
    return "utf-8"
