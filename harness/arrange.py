"""Putting a game in a chosen position."""

from typing import Any

from msgspec.structs import replace

from app.games.raz_dva.board import Pawn
from app.games.raz_dva.state import RollSum
from harness.device import Device
from harness.store import opened


def arrange(device: Device, state: Any) -> None:
    """Swaps the state of the game being played in the device's room."""
    with opened(device.server.database_url) as store:
        stored = store.find(device.link)
        room = stored.room.with_match(replace(stored.room.match, state=state))
        store.write(stored, room)
    assert device.look().version == room.version


def skip_to_the_finish(device: Device) -> bool:
    """Puts a race's pawns on the last stone, and changes nothing else. Only between two turns."""
    with opened(device.server.database_url) as store:
        race = store.find(device.link).room.match.state
    if between_turns := isinstance(race.phase, RollSum):
        arrange(device, replace(race, pawns=dict.fromkeys(race.pawns, Pawn(38))))
    return between_turns
