"""The one way round the public surface: putting a game in a chosen position."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from msgspec.structs import replace

from app.rooms.room import Change
from app.store import rooms
from app.store.commit import Scribe
from app.store.database import Database
from tests.support.device import Device


def arrange(device: Device, state: Any) -> None:
    """Swaps the state of the game being played in the device's room, as another worker might."""

    async def write() -> int:
        database = Database(device.server.database_url)
        try:
            stored = await rooms.find(database, device.link.rpartition("/")[2])
            match, version = replace(stored.room.match, state=state), stored.room.version + 1
            room = replace(stored.room, match=match, version=version)
            assert await Scribe(database).commit(stored, Change(room), ())
            return version
        finally:
            await database.close()

    # Playwright may have an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        version = thread.submit(asyncio.run, write()).result()
    assert device.look().version == version
