"""Putting a game in a chosen position."""

from typing import Any

from msgspec.structs import replace

from harness.device import Device
from harness.store import opened


def arrange(device: Device, state: Any) -> None:
    """Swaps the state of the game being played in the device's room."""
    with opened(device.server.database_url) as store:
        stored = store.find(device.link)
        room = stored.room.with_match(replace(stored.room.match, state=state))
        store.write(stored, room)
    assert device.look().version == room.version
