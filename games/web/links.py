"""Addresses to give to other people."""

from django.conf import settings
from django.http import HttpRequest


def origin(request: HttpRequest | None) -> str:
    """SITE_URL if the owner set it, because a proxy may not pass on the `Host` header.

    Otherwise the address by which this visitor reached the site, such as one on a home network.
    """
    if not request or settings.SITE_URL_IS_SET:
        return str(settings.SITE_URL)
    return f"{request.scheme}://{request.get_host()}"


def absolute(request: HttpRequest, path: str) -> str:
    return f"{origin(request)}{path}"
