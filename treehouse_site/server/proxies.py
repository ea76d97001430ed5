"""Who the client really is, when a proxy stands in between."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]


def client_address(peer: str, forwarded_for: str, trusted: Networks) -> str:
    """Walk back along X-Forwarded-For for as long as each hop was reported by a trusted proxy.

    Whatever lies further left was written by the client, and may be a lie.
    """
    client = _parse(peer)
    hops = forwarded_for.split(",")
    while hops and is_trusted(str(client), trusted) and (hop := _parse(hops.pop())):
        client = hop
    return str(client or peer)


def is_trusted(peer: str, trusted: Networks) -> bool:
    address = _parse(peer) if trusted else None
    return address is not None and any(address in network for network in trusted)


def _parse(text: str) -> Address | None:
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:  # Some proxies add the client's port.
        text = text.partition(":")[0]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
