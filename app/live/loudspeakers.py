"""A TV whose sound is on. It is present under a name that says what it can do, and where."""

import hashlib
from collections.abc import Set
from ipaddress import ip_address, ip_network
from typing import Literal

from app.rooms.people import ONLOOKER, Device

Loudspeaker = Literal["speaks", "sounds"]
LOUDSPEAKERS: tuple[Loudspeaker, ...] = ("speaks", "sounds")
"""The better first. One that speaks also sounds."""


def place_of(address: str, *, far: bool) -> str:
    """The same for devices on one network, which we take to be within earshot of each other.
    It is stored with the TV's visit, so it is too short to give the address away."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return ""
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    if parsed.is_private and not far:
        return ""
    network = ip_network((parsed, 32 if parsed.version == 4 else 64), strict=False)
    return hashlib.sha256(str(network).encode()).hexdigest()[:3]


def present_as(loudspeaker: Loudspeaker, place: str) -> Device:
    return f"{ONLOOKER}-{loudspeaker}-{place}"


def heard_at(place: str, present: Set[Device]) -> Loudspeaker | None:
    return next((each for each in LOUDSPEAKERS if present_as(each, place) in present), None)
