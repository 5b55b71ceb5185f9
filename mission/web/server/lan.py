"""Serving to the other devices of a home's network."""

import io
import re
from ipaddress import IPv4Address

import ifaddr
import segno

from mission.core.errors import BadInput

EVERY_ADDRESS = "0.0.0.0"
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge\d|docker|lx[cd]br|podman|u?tun|tap|veth|virbr|vboxnet|vmnet|vnic|wg|zt)"
    r"|virtual|vmware|hyper-v|host-only|vpn|tailscale|wireguard|zerotier",
    re.I,
)


def own_addresses() -> list[str]:
    """Returns this machine's IPv4 addresses, the likeliest home network first. It sends nothing to find them."""
    ranks = {
        address: _rank(address, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not address.is_loopback
    }
    addresses = sorted(ranks, key=lambda address: (ranks[address], address))
    if not addresses:
        raise BadInput("This machine has no address on a network. Join one, or leave out --lan.")
    return [str(address) for address in addresses]


def _rank(address: IPv4Address, adapter: str) -> tuple[bool, ...]:
    """Lower sorts first. Home routers give out 192.168.x.x and keep .1, so our own .1 suggests a virtual network."""
    first, is_virtual = address.packed[0], bool(VIRTUAL_ADAPTER.search(adapter))
    return address.is_link_local, is_virtual, not address.is_private, address.packed[3] == 1, first == 172, first != 192


def qr_code(url: str) -> str:
    """Draws the code in half-block characters, for a terminal with a dark background."""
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
