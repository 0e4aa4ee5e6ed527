"""A parent's rights belong to host devices, and never to a figure."""

from msgspec.structs import replace

from app.rooms import notes, seating
from app.rooms.changes import Tap
from app.rooms.people import Device, Host
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

MOST_HOSTS = 20
"""Past this, the oldest one gives way. A refusal could shut the key's holder out."""


def require_host(room: Room, device: Device) -> None:
    otherwise = Reason.NEEDS_KEY if room.kind.has_residents else Reason.HOST_ONLY
    require(room.is_hosted_by(device), otherwise)


def require_leader(room: Room, tap: Tap) -> None:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)


def add(room: Room, device: Device, now: float) -> Room:
    if room.is_hosted_by(device):
        return room
    room, number = room.with_new_id()
    hosts = (*room.hosts, Host(device, number, int(now)))[-MOST_HOSTS:]
    return notes.tell(replace(room, hosts=hosts), device, "hosts")


def appoint(room: Room, tap: Tap, number: int) -> Room:
    """Makes that player's device a host too."""
    require_host(room, tap.device)
    device = seating.numbered(room, number).device
    if not device:
        raise RefusalError(Reason.ILLEGAL)
    return add(room, device, tap.now)


def remove(room: Room, tap: Tap, number: int) -> Room:
    require_host(room, tap.device)
    others = tuple(host for host in room.hosts if host.id != number)
    require(others, Reason.LAST_HOST)
    return replace(room, hosts=others)
