"""The address by which other phones can reach a room."""

import re
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr
import segno
from markupsafe import Markup

_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "hyper-v", "wsl", "lxc",
    "lxd", "podman", "cni", "bridge", "tun", "tap", "wg", "wireguard", "tailscale", "zerotier",
    "zt", "ppp", "vpn",
)  # fmt: skip
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_HOME_NAMES = (".local", ".lan", ".home", ".home.arpa", ".internal")


class Invite(NamedTuple):
    link: str
    local: bool = False
    """It works only on this network."""
    others: tuple["Invite", ...] = ()

    @property
    def qr(self) -> Markup:
        return _qr(self.link)


def invite(origin: str, path: str, public_url: str | None) -> Invite:
    """The public address, or else the one that this browser used, unless that is loopback."""
    scheme, _, rest = (public_url or origin).partition("://")
    netloc = rest.partition("/")[0]
    host = re.sub(r":\d*$", "", netloc)
    address = _as_ip(host.strip("[]"))
    loopback = host == "localhost" or bool(address and (address.is_loopback or not int(address)))
    if loopback and not public_url:
        port = netloc.removeprefix(host)
        links = [f"{scheme}://{ip}{port}{path}" for ip in home_addresses()] or [origin + path]
        return Invite(links[0], True, tuple(Invite(link, True) for link in links[1:]))
    local = not address.is_global if address else "." not in host or host.endswith(_HOME_NAMES)
    return Invite(f"{scheme}://{netloc}{path}", local)


def home_addresses() -> list[str]:
    """This machine's addresses, with the home network's before any VPN's or container's."""
    return _ranked(int(time.monotonic() // 10))


@lru_cache(maxsize=1)
def _ranked(_period: int) -> list[str]:
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for ip in adapter.ips:
            address = _as_ip(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                elsewhere = [address not in network for network in _HOME_NETWORKS]
                found.append((virtual, elsewhere, str(address)))
    return [address for *_rank, address in sorted(found)]


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def _qr(link: str) -> Markup:
    # Trying all eight masks takes most of the time, and a random link suits any of them.
    code = segno.make(link, error="l", micro=False, mask=2)
    drawn = code.svg_inline(omitsize=True, dark="#3b2a2f", light="#fff", svgclass="qr", border=3)
    return Markup(drawn.replace("<svg ", '<svg aria-hidden="true" ', 1))
