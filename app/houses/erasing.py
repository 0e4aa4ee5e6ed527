"""Erasing what a house knows of a person."""

from msgspec.structs import replace

from app.rooms import hosts, seating
from app.rooms.room import Change, Room, Tap


def erase_sums(room: Room, tap: Tap, number: str) -> Change:
    hosts.require_host(room, tap.device)
    player = seating.numbered(room, number)
    return Change(room.with_player(replace(player, knows=None)), erased=player.id)
