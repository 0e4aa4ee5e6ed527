"""A picture for everybody: who it comes from, and the host's switch. It is never stored."""

from typing import Literal

from msgspec.structs import replace

from app.games.protocol import Colour
from app.rooms import hosts
from app.rooms.changes import Tap
from app.rooms.people import Device
from app.rooms.refusals import Reason, require
from app.rooms.room import Room

NAMES = ("clap", "wave", "oops", "heart")


def is_asked_for(action: str) -> bool:
    return action.partition(":")[0] == "react"


def name_in(action: str) -> str:
    name = action.partition(":")[2]
    require(name in NAMES, Reason.NO_SUCH_REACTION)
    return name


def sender(room: Room, device: Device) -> Colour | None:
    """A shared device is in the hands of whoever is on turn. An onlooker has no seat."""
    held = room.held_by(device)
    return room.turn.seat if room.turn and room.turn.seat in held else next(iter(held), None)


def switch(room: Room, tap: Tap, state: Literal["on", "off"]) -> Room:
    hosts.require_host(room, tap.device)
    return replace(room, reactions=state == "on")
