"""The address by which other phones can reach a room."""

import os
import re
import socket
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr
import segno
from markupsafe import Markup

from app.server.lasting_name import is_a_lasting_name

_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "hyper-v", "wsl", "lxc",
    "lxd", "podman", "cni", "bridge", "tun", "tap", "wg", "wireguard", "tailscale", "zerotier",
    "zt", "ppp", "vpn",
)  # fmt: skip
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_HOME_NAMES = (".local", ".lan", ".home", ".home.arpa", ".internal")
_AS_TYPED = re.compile(r"(?:http://)?([a-z0-9.-]{1,253}|\[[0-9a-f:]{2,39}\])(?::([0-9]{1,5}))?/?")
_EVERYWHERE = ("0.0.0.0", "::")
# In the environment, as each worker is a process of its own.
_LISTENING = "_USTOLU_LISTENING"
_FAR_AWAY = ("203.0.113.1", 9)
"""Reserved for documentation, so only the default route leads there."""


class Announced(NamedTuple):
    """The server's two origins, while its lasting name is announced."""

    by_name: str
    by_number: str

    @classmethod
    def at(cls, name: str, address: str, port: int) -> "Announced":
        return cls(*(f"http://{host}:{port}".removesuffix(":80") for host in (name, address)))


class Invite(NamedTuple):
    link: str
    local: bool = False
    """It works only on this network."""
    others: tuple["Invite", ...] = ()
    only_here: bool = False
    """No phone can open it: we know of no served address but loopback."""
    asks: bool = False
    """Only whoever sits at the computer can tell us its address."""
    spare: "Invite | None" = None
    """On paper: a second link, for a phone that cannot open the first."""

    @property
    def qr(self) -> Markup:
        return _qr(self.link)

    @property
    def as_a_file(self) -> str:
        return "".join(f"{each.link}\n" for each in (self, self.spare) if each)

    def to_keep(self, announced: Announced | None, origin: str) -> "Invite":
        """For paper or a file, which outlast the numeric address. The name comes first, unless the
        browser at `origin` has had to stay at the number."""
        if not (announced and self.link.startswith(f"{announced.by_number}/")):
            return self
        lasting = Invite(announced.by_name + self.link.removeprefix(announced.by_number), True)
        if origin == announced.by_number:
            return self._replace(spare=lasting)
        return lasting._replace(spare=self)

    def for_pupil(self, number: int) -> "Invite":
        """A class's invitation, as it is on that pupil's card."""
        return self._replace(link=f"{self.link}?pupil={number}")


def invite(origin: str, path: str, public_url: str | None, told: str = "") -> Invite:
    """The public address, or else the one that this browser used, unless that is loopback or
    the lasting name, which some phones cannot resolve.
    `told` is what its user has given as the computer's address, `as_typed`."""
    scheme, _, rest = (public_url or origin).partition("://")
    netloc = rest.partition("/")[0]
    host = re.sub(r":\d*$", "", netloc)
    if (is_loopback(host) or is_a_lasting_name(host)) and not public_url:
        port, asks = netloc.removeprefix(host), in_a_container()
        if asks and told:
            has_port = re.search(r":\d+$", told)
            return Invite(f"{scheme}://{told}{'' if has_port else port}{path}", True, asks=True)
        hosts = [f"[{ip}]" if ":" in ip else ip for ip in home_addresses()]
        if not hosts:
            return Invite(origin + path, True, only_here=True, asks=asks)
        best, *others = (f"{scheme}://{each}{port}{path}" for each in hosts)
        return Invite(best, True, tuple(Invite(link, True) for link in others))
    address = _as_ip(host.strip("[]"))
    local = not address.is_global if address else "." not in host or host.endswith(_HOME_NAMES)
    return Invite(f"{scheme}://{netloc}{path}", local)


def as_typed(text: str) -> str:
    """The host, with any port, that a person means. Empty if no phone could use it."""
    found = _AS_TYPED.fullmatch(text.strip().lower().replace(",", "."))
    if not found:
        return ""
    host, port = found.groups()
    is_a_name = re.fullmatch(r"([a-z0-9-]+\.)*[a-z][a-z0-9-]*", host)
    if is_loopback(host) or not (is_a_name or _as_ip(host.strip("[]"))):
        return ""
    return host if port is None else f"{host}:{int(port)}" if 0 < int(port) < 65536 else ""


def listening_on(host: str) -> None:
    """From now on, this process and its workers offer only what that address covers."""
    os.environ[_LISTENING] = host


def in_a_container() -> bool:
    """Our image says so. Its own addresses lead nowhere, and it cannot see the computer's."""
    return os.environ.get("USTOLU_IN_CONTAINER") == "true"


def home_addresses() -> list[str]:
    """This machine's served addresses, with the home network's before any VPN's or container's."""
    if in_a_container() or listens_on_loopback():
        return []
    host = os.environ.get(_LISTENING, _EVERYWHERE[0])
    return _ranked(int(time.monotonic() // 5)) if host in _EVERYWHERE else [host]


def listens_on_loopback() -> bool:
    host = os.environ.get(_LISTENING, _EVERYWHERE[0])
    return is_loopback(host) and host not in _EVERYWHERE


def is_loopback(host: str) -> bool:
    address = _as_ip(host.strip("[]"))
    if address is None:
        return f".{host}".removesuffix(".").endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=1)
def _ranked(_period: int) -> list[str]:
    """An adapter that is unplugged keeps its address on Windows, but loses its routes."""
    found, routed = [], _of_the_default_route()
    for adapter in ifaddr.get_adapters():
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for ip in adapter.ips:
            address = _as_ip(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                elsewhere = [address not in network for network in _HOME_NETWORKS]
                found.append((virtual, str(address) != routed, elsewhere, str(address)))
    return [address for *_rank, address in sorted(found)]


def _of_the_default_route() -> str | None:
    """Connecting a datagram socket only looks up the route, and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asking:
        try:
            asking.connect(_FAR_AWAY)
        except OSError:
            return None
        return str(asking.getsockname()[0])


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
