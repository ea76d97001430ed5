"""Addresses to give to other people, and reading them when they come back."""

import unicodedata
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse


def origin(request: HttpRequest | None = None) -> str:
    """The start of every link that the site hands out, on a page, in mail or from a command."""
    visited = visited_origin(request) if request else str(settings.SITE_URL)
    if settings.SITE_URL_IS_SET or (request and _is_network_number(visited)):
        return visited
    return party_origin() or visited


def absolute(request: HttpRequest | None, path: str) -> str:
    return f"{origin(request)}{path}"


def visited_origin(request: HttpRequest) -> str:
    """SITE_URL if the owner set it, because a proxy may not pass on the `Host` header.

    Otherwise the address by which this visitor reached the site.
    """
    if settings.SITE_URL_IS_SET:
        return str(settings.SITE_URL)
    return f"{request.scheme}://{request.get_host()}"


def party_file() -> Path:
    """While `treehouse party` runs, it keeps this computer's present address here."""
    return Path(settings.DATA_DIR, "party-address")


def party_origin() -> str:
    try:
        return party_file().read_text()
    except OSError:
        return ""


def is_loopback(url: str) -> bool:
    """Whether the address opens only on the computer that serves the site."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


@lru_cache(maxsize=16)
def _is_network_number(url: str) -> bool:
    """Such an address works for this visitor's neighbours too. A computer's name may not."""
    try:
        ip_address(urlsplit(url).hostname or "")
    except ValueError:
        return False
    return not is_loopback(url)


def without_punctuation(text: str) -> str:
    """The text without the punctuation, symbols, spaces and invisible marks at its end."""
    end = len(text)
    while end and unicodedata.category(text[end - 1]).startswith(("P", "S", "Z", "M", "Cf")):
        end -= 1
    return text[:end]


def mended(path: str) -> str:
    """The page that a path names once the punctuation at its end is taken off, or "".

    Only the routes are consulted, so the result tells a stranger nothing that is stored.
    """
    if path.endswith("/") or (stem := without_punctuation(path)) == path:
        return ""
    if path.startswith("/api/") and stem != reverse("api-docs"):
        return ""  # A program's mistyped id gets the API's own refusal.
    # Before a slash, punctuation belongs to the link: a key or a username can end in some.
    own, slash, _stuck = path[len(stem) :].partition("/")
    if not slash:
        own = own[: len(own) - len(own.lstrip("-_"))]
    for candidate in [f"{stem}{own}/"] if slash else [stem, f"{stem}{own}/"]:
        with suppress(Resolver404):
            if resolve(candidate).url_name:  # A catch-all route has no name.
                return candidate
    return ""
