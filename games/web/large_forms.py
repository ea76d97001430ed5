"""Decoding a large URL-encoded form. Python's `unquote` takes over 200 bytes for each escape."""

from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, QueryDict
from django.utils.datastructures import MultiValueDict

SLICE_BYTES = 32 * 1024


def decode_if_large(request: HttpRequest) -> None:
    """Fill in `request.POST` as Django would, but a slice at a time."""
    is_encoded = request.content_type == "application/x-www-form-urlencoded"
    if request.method != "POST" or not is_encoded or len(request.body) <= settings.BODY_LIMIT:
        return
    if request.body.count(b"&") >= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
        raise TooManyFieldsSent
    form = QueryDict(mutable=True)
    for field in filter(None, request.body.split(b"&")):
        name, _, value = field.partition(b"=")
        form.appendlist(_unquote(name), _unquote(value))
    # Django parses the body itself unless it finds both.
    vars(request).update(_post=form, _files=MultiValueDict())


def _unquote(data: bytes) -> str:
    decoded, start = bytearray(), 0
    while start < len(data):
        end = start + SLICE_BYTES
        if (escape := data.rfind(b"%", end - 2, end)) >= 0:
            end = escape  # so as not to cut it in two
        decoded += unquote_to_bytes(data[start:end].replace(b"+", b" "))
        start = end
    return decoded.decode(errors="replace")
