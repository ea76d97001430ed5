"""From a file, a paste or a saved mail to numbered lines of text."""

import email
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from itertools import chain
from typing import IO, NamedTuple

from games.record.errors import Cause, UnreadableRecord

MAX_BYTES = 1024 * 1024
# How much of the text is searched for signs of what it has been through.
_HEAD_LENGTH = 32 * 1024

_MAIL_HEADERS = re.compile(
    r"\ufeff?(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?Content-(?:Type|Transfer-Encoding):",
    re.IGNORECASE,
)
_CONTENT_TYPE = re.compile(r"^Content-Type:.*(?:\n[ \t].*)*+", re.IGNORECASE | re.MULTILINE)
# The standard library's parser is quadratic in the nesting of parts and in their parameters.
_MAX_CONTENT_TYPES_LENGTH = 2000
_MAIL_CHARSET = re.compile("iso|windows|cp|koi8|utf|euc|gb|big5|shift")

Source = str | bytes | io.BufferedReader


class Line(NamedTuple):
    number: int
    text: str


def decoded_lines(source: Source) -> Iterator[Line]:
    """Bytes that are not UTF-8 become lone surrogates, which only matter inside a record."""
    head, lines = peek(_lines(source))
    if head.lstrip().startswith("{\\rtf"):
        raise UnreadableRecord(Cause.RICH_TEXT)
    if not _MAIL_HEADERS.match(head):
        return lines
    mail = io.StringIO()
    for line in lines:
        if mail.write(f"{line.text}\n") and mail.tell() > MAX_BYTES + 1:
            raise UnreadableRecord(Cause.TOO_BIG, line.number)
    return _lines(_mail_text(mail.getvalue().removeprefix("\ufeff")))


def peek(lines: Iterator[Line]) -> tuple[str, Iterator[Line]]:
    """The start of the text, and all of the lines again."""
    head, length = [], 0
    for line in lines:
        head.append(line)
        length += len(line.text) + 1
        if length > _HEAD_LENGTH:
            break
    return "\n".join(line.text for line in head)[:_HEAD_LENGTH], chain(head, lines)


def to_bytes(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        raise UnreadableRecord(Cause.ENCODING) from None


def _lines(source: Source) -> Iterator[Line]:
    with _open(source) as file:
        for number, text in enumerate(iter(lambda: file.readline(MAX_BYTES + 1), ""), 1):
            if len(text) > MAX_BYTES:
                raise UnreadableRecord(Cause.TOO_BIG, number)
            if "\0" in text:
                raise UnreadableRecord(Cause.ENCODING, number)
            yield Line(number, text.removesuffix("\n"))


def _open(source: Source) -> IO[str]:
    if isinstance(source, str):
        return io.StringIO(source, newline=None)
    file = io.BufferedReader(io.BytesIO(source)) if isinstance(source, bytes) else source
    encoding = _encoding(file.peek(64)[:64])
    return io.TextIOWrapper(file, encoding, "surrogateescape" if encoding == "utf-8" else "replace")


def _encoding(start: bytes) -> str:
    """With no byte order mark, UTF-16 shows in the zero half of each Latin letter."""
    if start.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "utf-32"
    if start.startswith(b"\xff\xfe") or start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    if start.startswith(b"\xfe\xff") or start[::2].count(0) > len(start) / 4:
        return "utf-16-be"
    return "utf-8"


def _mail_text(mail: str) -> str:
    """The body and text attachments of a MIME message; its HTML only if they hold no tag."""
    if sum(map(len, _CONTENT_TYPE.findall(mail))) > _MAX_CONTENT_TYPES_LENGTH:
        return mail
    parts = list(email.message_from_bytes(to_bytes(mail)).walk())
    plain = "\n".join(
        _part_text(part)
        for part in parts
        if part.get_content_type() == "text/plain"
        or (part.get_content_type() == "application/octet-stream" and _is_text_file(part))
    )
    if "[rules" in plain.lower():
        return plain
    html = [_part_text(part) for part in parts if part.get_content_type() == "text/html"]
    return "\n".join([plain, *html]) if plain or html else mail


def _is_text_file(part: Message) -> bool:
    return ".txt" in str(part.get("Content-Disposition", "")).lower()


def _part_text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    text = payload.decode(errors="surrogateescape")
    charset = part.get_content_charset("")
    # A pasted mail is already Unicode, whatever its header still says.
    already_decoded = not payload.isascii() and text == payload.decode(errors="replace")
    if _MAIL_CHARSET.match(charset) and not already_decoded:
        with suppress(LookupError, ValueError):
            return payload.decode(charset)
    return text
