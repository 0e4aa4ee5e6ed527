"""Telling a device what has happened to it. It has one note at most, until its next tap."""

from msgspec.structs import replace

from app.rooms.people import Device, Note, Player, Tidings
from app.rooms.room import Room

MOST_NOTES = 12


def tell(room: Room, device: Device | None, what: Tidings, about: Player | None = None) -> Room:
    if device is None:
        return room
    note = Note(device, what, about.colour, about.name) if about else Note(device, what)
    return replace(room, notes=(*drop(room, device).notes, note)[-MOST_NOTES:])


def of(room: Room, device: Device | None) -> Note | None:
    return next((note for note in room.notes if note.device == device), None)


def mark_read(room: Room, device: Device) -> Room:
    """Marks the device's note as read. It is kept, so a removed player is not asked to join."""
    note = of(room, device)
    if note is None or note.read:
        return room
    return replace(room, notes=(*drop(room, device).notes, replace(note, read=True)))


def drop(room: Room, device: Device) -> Room:
    return replace(room, notes=tuple(note for note in room.notes if note.device != device))
