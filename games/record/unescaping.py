"""Undoing quoted-printable, HTML and the quote marks of a reply.

A name may itself look like `=41` or `&amp;`, so each decoding needs a sign that no name can give.
"""

import html
import quopri
import re
from collections.abc import Iterator

from games.record.decoding import MAX_BYTES, Line, peek, to_bytes
from games.record.errors import Cause, UnreadableRecord

_QUOTED_PRINTABLE = re.compile(
    r'[0-9a-f]{16}"?\]?=$|\]=(?:20|0D|0A)(?:=0A)?(?:=?$|\[)|^\[\w+=(?:20|C2=A0)|^\[\w+ =(?:22|E2)',
    re.MULTILINE,
)
_ENCODED_LETTER = re.compile("=[C-F][0-9A-F]=[89AB][0-9A-F]")
_LONGEST_ENCODED_LINE = 76

_ESCAPED_QUOTE = re.compile(r"(?:\[|&#91;|&lsqb;)Rules(?: ?&#?\w+;|[^]\n]{0,30}\] ?<[a-z/])", re.I)
_ESCAPED_ARROW = re.compile(r"^[^[\n]*(?:own|house) [ SML]*&(?:lt|gt|#\w+);", re.I | re.MULTILINE)
_HTML_LINE_END = re.compile(r"<(?:br|/?(?:p|div|li|pre|tr|blockquote))\b[^<>]*+>", re.IGNORECASE)
_HTML_INLINE = re.compile(r"</?(?:a|b|i|u|em|strong|span|font|code|tt|wbr|o:p)\b[^<>]*+>", re.I)
# `html.unescape` fails on a number of thousands of digits.
_ENTITY = re.compile(r"&#?\w{1,10};")

_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*+m")

_QUOTE_MARK = re.compile(r"[ \t\xa0]*+[>|] ?")
_QUOTE_MARKS = re.compile(rf"(?:{_QUOTE_MARK.pattern})*+")
_BEGINS_ITEM = re.compile(r"\s*+(?:\[|[0-9]++[.)]\s*+P[0-9])|.*\[Rules", re.IGNORECASE)

# Windows code pages disagree about letters, but share these quotes, dashes and the hard space.
_WINDOWS_PUNCTUATION = {
    0xDC00 + byte: bytes([byte]).decode("cp1252")
    for byte in b"\x84\x8b\x91\x92\x93\x94\x96\x97\x9b\xa0"
}


def unescaped(lines: Iterator[Line]) -> Iterator[Line]:
    head, lines = peek(lines)
    if _is_quoted_printable(head):
        head, lines = peek(_from_quoted_printable(lines))
    if _ESCAPED_QUOTE.search(head) or _ESCAPED_ARROW.search(head):
        lines = _from_html(lines)
    return _without_quote_marks(_split_at_other_line_ends(lines))


def _is_quoted_printable(head: str) -> bool:
    if _QUOTED_PRINTABLE.search(head):
        return True
    # The site's own Commitment line is too long to have come through without a soft line break.
    short = max(map(len, head.split("\n"))) <= _LONGEST_ENCODED_LINE
    return short and head.isascii() and bool(_ENCODED_LETTER.search(head))


def _from_quoted_printable(lines: Iterator[Line]) -> Iterator[Line]:
    encoded, first = bytearray(), 0
    for number, text in lines:
        if encoded and text.startswith(">") and encoded.startswith(b">"):
            # A reply has quoted text that was still encoded.
            text = _QUOTE_MARKS.sub("", text, count=1) if text.startswith("> ") else text
        first, text = first or number, text.rstrip(" \t")
        soft_break = text.endswith("=") and not text.endswith("==")
        encoded += to_bytes(text[:-1] if soft_break else text)
        if len(encoded) > MAX_BYTES:
            raise UnreadableRecord(Cause.TOO_BIG, number)
        if not soft_break:
            yield Line(first, quopri.decodestring(encoded).decode(errors="surrogateescape"))
            encoded, first = bytearray(), 0
    if encoded:
        yield Line(first, quopri.decodestring(encoded).decode(errors="surrogateescape"))


def _from_html(lines: Iterator[Line]) -> Iterator[Line]:
    for number, text in lines:
        text = _HTML_INLINE.sub("", _HTML_LINE_END.sub("\n", text))
        yield Line(number, _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def _split_at_other_line_ends(lines: Iterator[Line]) -> Iterator[Line]:
    """Word processors end a line with a vertical tab, a form feed or U+2028.

    A terminal's colour codes and Windows punctuation are not printable either, so go here too.
    """
    for line in lines:
        if line.text.isprintable():
            yield line
        else:
            for text in (
                _COLOUR_CODE.sub("", line.text).translate(_WINDOWS_PUNCTUATION).splitlines()
            ):
                yield Line(line.number, text)


def _without_quote_marks(lines: Iterator[Line]) -> Iterator[Line]:
    """The rest of a wrapped turn may begin with an arrow, so it loses only its record's marks."""
    depth = 0
    for line in lines:
        if not line.text:
            yield line
            continue
        marks = _QUOTE_MARKS.match(line.text)
        end = marks.end() if marks else 0
        if _BEGINS_ITEM.match(line.text, end):
            depth = len(_QUOTE_MARK.findall(line.text, 0, end))
        unmarked = _QUOTE_MARK.sub("", line.text[:end], count=depth) if depth else line.text[:end]
        yield Line(line.number, unmarked + line.text[end:]) if end else line
