"""Addresses to give to other people, and reading them when they come back."""

import unicodedata
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse


def origin(request: HttpRequest | None) -> str:
    """SITE_URL if the owner set it, because a proxy may not pass on the `Host` header.

    Otherwise the address by which this visitor reached the site, such as one on a home network.
    """
    if not request or settings.SITE_URL_IS_SET:
        return str(settings.SITE_URL)
    return f"{request.scheme}://{request.get_host()}"


def absolute(request: HttpRequest, path: str) -> str:
    return f"{origin(request)}{path}"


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
