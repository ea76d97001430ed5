"""Reading environment variables. A bad value is refused in a sentence that names it."""

import math
import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

SWITCH = {
    **dict.fromkeys(["on", "true", "yes", "1"], True),
    **dict.fromkeys(["off", "false", "no", "0"], False),
}


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, as Compose files and systemd units often leave them."""
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return SWITCH.get(value.lower(), default)


def choice(name: str, choices: list[str]) -> str:
    """Return one of the choices, or "" if the variable is unset."""
    value = text(name)
    if value and value.lower() not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value.lower()


def whole_number(name: str, default: int, *, lowest: int, highest: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 10 and lowest <= int(value) <= highest):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {lowest} to {highest}, not {value!r}."
        )
    return int(value)


def seconds(name: str, default: float) -> float:
    value, year = text(name, str(default)), 365 * 24 * 60 * 60
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not 0 <= number <= year:
        raise ImproperlyConfigured(f"{name} must be from 0 to {year} seconds, not {value!r}.")
    return number


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in text(name).replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, such as 127.0.0.1,10.0.0.0/8, "
            f"not {text(name)!r}."
        ) from None


def origin(name: str) -> str:
    """Return a scheme, host and port as a browser spells them in `Origin`, or "" if unset."""
    value = text(name)
    if not value:
        return ""
    try:
        url = urlsplit(value)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        default_port = {"http": 80, "https": 443}[url.scheme]
        if not host or " " in host or url.path.strip("/") or url.query or url.username:
            raise ValueError(value)
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            f"{name} must be an address with no path, such as https://treehouse.example.org, "
            f"not {value!r}."
        ) from None
    return f"{url.scheme}://{bracketed(host)}" + (
        "" if port in (None, default_port) else f":{port}"
    )


def bracketed(host: str) -> str:
    """Spell a host for a URL, where an IPv6 address needs brackets."""
    return f"[{host}]" if ":" in host else host
