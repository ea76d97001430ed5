"""From a file or a paste to numbered lines of text, without the quote marks of a reply."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import webencodings

from games.record.errors import Cause, UnreadableRecord

MAX_BYTES = 1024 * 1024
# Each byte that is not UTF-8 becomes a lone surrogate. It is an error only in a tag or a turn.
UNDECODED = re.compile("[\ud800-\udfff]")

# A MIME header, or the "=" with which a mail's source breaks the long Commitment line.
_RAW_MAIL = re.compile(
    r'^[> ]*+(?:MIME-Version:|Content-Transfer-Encoding:|\[Commitment "[0-9a-f]++=\s)',
    re.IGNORECASE | re.MULTILINE,
)
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*+m")  # from a terminal
_QUOTE_MARK = re.compile(r"[ \t\xa0]*+[>|] ?")
_QUOTE_MARKS = re.compile(rf"(?:{_QUOTE_MARK.pattern})*+")
_BEGINS_ITEM = re.compile(r"\s*+(?:\[|[0-9]++[.)]\s*+P[0-9])|.*\[Rules", re.IGNORECASE)
# Word wrapping also breaks a line after a hyphen, and anywhere in Chinese or Japanese.
_BREAK_WITHOUT_A_SPACE = re.compile(r"(?:(?<=\w-)|(?<=[\u3040-\u9fff]))\n")

Source = str | bytes | BinaryIO


class Passage(NamedTuple):
    """Some text, and the number of the line on which it starts."""

    text: str
    line: int


def lines_of(source: Source) -> Iterator[Passage]:
    text = source if isinstance(source, str) else _decoded(source)
    if text.startswith("{\\rtf"):
        raise UnreadableRecord(Cause.RICH_TEXT)
    if _RAW_MAIL.search(text):
        raise UnreadableRecord(Cause.RAW_MAIL)
    return _without_quote_marks(_numbered(text))


def unwrapped(text: str) -> str:
    """The text on one line, with a space wherever word wrapping replaced one."""
    lines = _BREAK_WITHOUT_A_SPACE.sub("", text).split("\n")
    return " ".join(filter(None, map(str.strip, lines)))


def _decoded(source: bytes | BinaryIO) -> str:
    """UTF-8, unless a byte order mark says UTF-16."""
    data = source if isinstance(source, bytes) else source.read()
    try:
        return str(webencodings.decode(data, "utf-8", "surrogateescape")[0])
    except UnicodeDecodeError:
        raise UnreadableRecord(Cause.ENCODING) from None


def _numbered(text: str) -> Iterator[Passage]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if len(line) > MAX_BYTES:
            raise UnreadableRecord(Cause.TOO_BIG, number)
        if "\0" in line:
            raise UnreadableRecord(Cause.ENCODING, number)
        # A word processor's line ends, such as U+2028, get no number in a text editor.
        for piece in _COLOUR_CODE.sub("", line).splitlines():
            yield Passage(piece, number)


def _without_quote_marks(lines: Iterator[Passage]) -> Iterator[Passage]:
    """Remove as many marks as the last tag or turn had. A further ">" may be a piece's arrow."""
    depth = 0
    for text, number in lines:
        marks = _QUOTE_MARKS.match(text)
        end = marks.end() if marks else 0
        if _BEGINS_ITEM.match(text, end):
            depth = len(_QUOTE_MARK.findall(text, 0, end))
        if depth and end:
            text = _QUOTE_MARK.sub("", text[:end], count=depth) + text[end:]
        yield Passage(text, number)
