"""The browsers that a class's key has unlocked."""

from msgspec.structs import replace

from app.classes.roster import Roster
from app.rooms.hosts import MOST_HOSTS
from app.rooms.people import Device


def unlock(roster: Roster, device: Device) -> Roster:
    teachers = tuple(dict.fromkeys((*roster.class_.teachers, device)))
    return roster.with_class(teachers=teachers[-MOST_HOSTS:])


def lock(roster: Roster, device: Device) -> Roster:
    return roster.with_class(teachers=tuple(t for t in roster.class_.teachers if t != device))


def replace_key(roster: Roster, device: Device, key: str) -> Roster:
    """Gives the class a new key, and locks every browser but this one."""
    return replace(roster.with_class(teachers=(device,)), key=key)
