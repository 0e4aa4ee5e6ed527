"""Erasing what a house knows of a person."""

from msgspec.structs import replace

from app.rooms import seating
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap


def erase_sums(room: Room, tap: Tap, number: str) -> Change:
    require(tap.device == room.host, Reason.HOST_ONLY)
    player = seating.numbered(room, number)
    return Change(room.with_player(replace(player, knows=None)), erased=player.id)
