"""Serving to the other devices of a home's network."""

import io
from ipaddress import IPv4Address

import ifaddr
import segno

from mission.core.errors import BadInput

EVERY_ADDRESS = "0.0.0.0"


def own_addresses() -> list[str]:
    """As the system lists them, the likeliest of a home's first. Nothing is sent to learn them."""
    listed = {IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4}
    addresses = sorted((address for address in listed if not address.is_loopback), key=_rank)
    if not addresses:
        raise BadInput("This machine has no address on a network. Join one, or leave out --lan.")
    return [str(address) for address in addresses]


def _rank(address: IPv4Address) -> tuple[bool, bool, bool, bool, IPv4Address]:
    """Routers at home give out 192.168, and containers' bridges take 172."""
    first = address.packed[0]
    return address.is_link_local, not address.is_private, first == 172, first != 192, address


def qr_code(url: str) -> str:
    """In half blocks, for light text on a dark ground."""
    drawing = io.StringIO()
    segno.make_qr(url, error="l").terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")


def who_can_reach(addresses: list[str]) -> str:
    text = (
        "Every device on this machine's networks can reach the server, and whoever has that address with its key can "
        "play, see your games and change your packs. Nothing is encrypted, so use a network that you trust; "
        "--new-key shuts everyone out again."
    )
    if public := [each for each in addresses if IPv4Address(each).is_global]:
        text += f" Warning: {', '.join(public)} is public, so the internet may reach the server too."
    return text
