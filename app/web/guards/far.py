"""What is believed of a request that came through the tunnel, and what it may ask for."""

import hashlib
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import Scope

from app.rooms.people import Device
from app.server.tunnel import Tunnel

_MARK = "far"
_UNKNOWN = "0.0.0.0"


def came_through(tunnel: Tunnel, scope: Scope) -> bool:
    return (
        tunnel.local_address is not None
        and tuple(scope.get("server") or ()) == tunnel.local_address
    )


def admit(tunnel: Tunnel, scope: Scope) -> bool:
    """Makes the request look as it did to Cloudflare, if it is for the tunnel's present address."""
    headers = Headers(scope=scope)
    scope["far"] = True
    scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    scope["client"] = _address(headers.get("cf-connecting-ip", "")), 0
    return bool(tunnel.state.host) and headers.get("host", "").lower() == tunnel.state.host


def is_closed(path: str) -> bool:
    return f"{path}/".startswith("/owner/")


def device_at(host: str, device: Device) -> Device:
    """A faraway device's id, which begins with a hash of the tunnel's address. Its cookie works
    only at that address, so the id tells who needs the new link, also after a restart."""
    return (_mark_of(host) + device)[: len(device)]


def is_far(device: Device) -> bool:
    return device.startswith(_MARK)


def is_at(host: str, device: Device) -> bool:
    return device.startswith(_mark_of(host))


def _mark_of(host: str) -> str:
    return _MARK + hashlib.sha256(host.encode()).hexdigest()[:5]


def _address(said: str) -> str:
    """The visitor's address. Loopback is not believed, as it would pass for the server's own."""
    try:
        address = ip_address(said)
    except ValueError:
        return _UNKNOWN
    return _UNKNOWN if address.is_loopback else str(address)
