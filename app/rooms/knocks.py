"""A device that waits for a yes: for a person who is at the table, or at the door."""

from msgspec.structs import replace

from app.rooms import notes, seating
from app.rooms.changes import Tap
from app.rooms.people import Device, Knock
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

MOST_KNOCKS = 12


def add(room: Room, device: Device, player: int | None) -> Room:
    if any((knock.device, knock.player) == (device, player) for knock in room.knocks):
        return room
    room, number = room.with_new_id()
    return replace(room, knocks=(*room.knocks, Knock(number, device, player))[-MOST_KNOCKS:])


def with_picture(room: Room, device: Device, picture: str, until: float) -> Room:
    room, number = withdraw(room, device).with_new_id()
    knock = Knock(number, device, None, picture=picture, until=until)
    return replace(room, knocks=(*room.knocks, knock)[-MOST_KNOCKS:])


def withdraw(room: Room, device: Device) -> Room:
    """Takes back the device's knock with a picture."""
    kept = (knock for knock in room.knocks if not (knock.picture and knock.device == device))
    return replace(room, knocks=tuple(kept))


def expire(room: Room, now: float) -> Room:
    kept = (knock for knock in room.knocks if knock.until is None or now < knock.until)
    return replace(room, knocks=tuple(kept))


def approvers(room: Room, knock: Knock) -> set[Device]:
    """Hosts answer every knock. So does the person who is asked for, or at the door any player."""
    if knock.player is None:
        others = [player.holder for player in room.seats.values()]
    else:
        others = [player.device for player in room.players if player.id == knock.player]
    devices = (*others, *(host.device for host in room.hosts))
    return {device for device in devices if device and device != knock.device}


def let_in(room: Room, knock: Knock) -> Room:
    return replace(room, knocks=(*without(room, knock).knocks, replace(knock, allowed=True)))


def deny(room: Room, tap: Tap, number: int) -> Room:
    """Whoever knocked may also think better of it."""
    knock = numbered(room, number)
    require(tap.device in {knock.device, *approvers(room, knock)}, Reason.NOT_YOURS)
    room = without(room, knock)
    if knock.player is None or knock.device == tap.device:
        return room
    return notes.tell(room, knock.device, "refused", seating.numbered(room, knock.player))


def without(room: Room, knock: Knock) -> Room:
    return replace(room, knocks=tuple(other for other in room.knocks if other != knock))


def numbered(room: Room, number: int) -> Knock:
    for knock in room.knocks:
        if knock.id == number:
            return knock
    raise RefusalError(Reason.NOT_NOW)
