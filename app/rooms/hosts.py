"""A parent's rights belong to host devices, and never to a figure."""

from msgspec.structs import replace

from app.rooms import notes, seating
from app.rooms.people import Device, Host
from app.rooms.refusals import Reason, require
from app.rooms.room import Room, Tap

MOST_HOSTS = 20
"""Past this, the oldest one gives way. A refusal could shut the key's holder out."""


def require_host(room: Room, device: Device) -> None:
    require(room.is_hosted_by(device), Reason.NEEDS_KEY if room.house else Reason.HOST_ONLY)


def add(room: Room, device: Device, now: float) -> Room:
    if room.is_hosted_by(device):
        return room
    room, number = room.with_new_id()
    hosts = (*room.hosts, Host(device, number, int(now)))[-MOST_HOSTS:]
    return notes.tell(replace(room, hosts=hosts), device, "hosts")


def appoint(room: Room, tap: Tap, number: str) -> Room:
    """Makes that player's device a host too."""
    require_host(room, tap.device)
    device = seating.numbered(room, number).device
    require(device, Reason.ILLEGAL)
    assert device
    return add(room, device, tap.now)


def remove(room: Room, tap: Tap, number: str) -> Room:
    require_host(room, tap.device)
    others = tuple(host for host in room.hosts if str(host.id) != number)
    require(others, Reason.LAST_HOST)
    return replace(room, hosts=others)
