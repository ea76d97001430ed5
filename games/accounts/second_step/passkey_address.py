"""Browsers allow a passkey only at a host name, and only over HTTPS unless that is localhost."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from games.web import links


def passkeys_work(request: HttpRequest) -> bool:
    site = urlsplit(links.visited_origin(request))
    return site.hostname == "localhost" or (site.scheme == "https" and not _as_ip(site.hostname))


def same_page_at_localhost(request: HttpRequest) -> str:
    """For a visitor at 127.0.0.1. Empty if passkeys would not work at localhost either."""
    site = urlsplit(links.visited_origin(request))
    ip = _as_ip(site.hostname)
    if settings.SITE_URL_IS_SET or not (ip and ip.is_loopback):
        return ""
    return f"{site.scheme}://localhost{f':{site.port}' if site.port else ''}{request.path}"


def _as_ip(host: str | None) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host or "")
    except ValueError:
        return None
