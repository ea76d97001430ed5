"""`treehouse party`: finding this computer's address on the local network, and showing it."""

import io
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address

import psutil
import segno
from django.conf import settings
from django.core.management import CommandError

from games.web import links

# Interfaces that lead to containers and virtual machines, and not to the room.
VIRTUAL = ("br-", "cni", "docker", "lxcbr", "lxdbr", "podman", "vboxnet", "virbr", "vmnet")
# Phones are on the Wi-Fi, so it comes before a cable. A Mac laptop calls it en0.
WIRELESS = ("wl", "en0")
WHITE_ON_BLACK, PLAIN = "\033[97;40m", "\033[0m"


def check_settings() -> None:
    if settings.SITE_URL.startswith("https://"):
        raise CommandError("A party uses plain http, but SITE_URL is an https address: unset it.")


def network_addresses() -> list[IPv4Address]:
    """Those by which a phone might reach this computer, the likeliest first. It sends nothing."""
    connected = {
        name
        for name, status in psutil.net_if_stats().items()
        if status.isup and "pointopoint" not in status.flags  # A VPN is point-to-point.
    }
    found = [
        (IPv4Address(each.address), name)
        for name, addresses in psutil.net_if_addrs().items()
        if name in connected and not name.startswith(VIRTUAL)
        for each in addresses
        if each.family == socket.AF_INET
    ]
    found.sort(key=lambda each: (each[0].is_link_local, not each[1].startswith(WIRELESS)))
    return [address for address, _name in found if not address.is_loopback]


@contextmanager
def address_kept(*, is_party: bool) -> Iterator[None]:
    links.party_file().unlink(missing_ok=True)  # A party that was killed leaves it behind.
    try:
        if is_party:
            follow_network()
        yield
    finally:
        links.party_file().unlink(missing_ok=True)


def follow_network() -> str:
    """Store the present address for every process to read, and return the site's origin."""
    # An interface may go while it is read, or the disk be full. The next call tries again.
    with suppress(OSError):
        origin = _origin_at(next(iter(network_addresses()), "127.0.0.1"))
        if origin != links.party_origin():
            draft = links.party_file().with_suffix(".draft")
            draft.write_text(origin)
            draft.replace(links.party_file())
    return links.origin()


def print_invitation(origin: str) -> None:
    if links.is_loopback(origin):
        print("This computer is on no network. Connect it to the Wi-Fi to get an address.")
    else:
        print(f"On a phone on the same Wi-Fi, scan this:\n\n{_qr_code(f'{origin}/')}\n")
        print("If it does not open, let Python through this computer's firewall.")
        for other in network_addresses()[1:]:
            print(f"On this computer's other network, use {_origin_at(other)}/")
    # A guest is known by a cookie, which belongs to one address. This one never changes.
    print(f"On this computer, open {_origin_at('127.0.0.1')}/", flush=True)


def _origin_at(host: IPv4Address | str) -> str:
    return f"http://{host}:{settings.LISTEN_PORT}"


def _qr_code(link: str) -> str:
    """Its blocks are the light parts, so on a terminal it sets its own colours."""
    drawing = io.StringIO()
    has_blocks = sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(link).terminal(drawing, compact=has_blocks)
    lines = drawing.getvalue().splitlines()
    if sys.stdout.isatty():
        lines = [f"{WHITE_ON_BLACK}{line}{PLAIN}" for line in lines]
    return "\n".join(lines)
