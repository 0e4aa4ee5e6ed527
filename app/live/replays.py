"""The finished games that are being watched, so that a slider does not replay them at each step."""

import asyncio

from app.houses.replay import Replay, watch
from app.rooms.replay import CannotReplayError, Obstacle
from app.store import matches
from app.store.database import Database
from app.store.rooms import Stored

KEPT = 16


class Replays:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[tuple[int, str, int, int], Replay] = {}
        """The last watched comes last. A room's id alone may pass to another room."""
        self._one_at_a_time = asyncio.Lock()

    async def of(self, house: Stored, number: int) -> Replay:
        """By its number in the chronicle."""
        erasures = house.room.erasures
        key = house.id, house.token, erasures, number
        # Any worker may have erased a name or an answer that these still hold.
        for old in [each for each in self._kept if each[0] == house.id and each[2] < erasures]:
            del self._kept[old]
        if key not in self._kept:
            async with self._one_at_a_time:
                if key not in self._kept:
                    self._kept[key] = await self._replayed(house, number)
        self._kept[key] = watched = self._kept.pop(key)
        if len(self._kept) > KEPT:
            del self._kept[next(iter(self._kept))]
        return watched

    async def _replayed(self, house: Stored, number: int) -> Replay:
        stored = await matches.find(self._database, house.id, number)
        if stored is None:
            raise CannotReplayError(Obstacle.BEGUN_ELSEWHERE)
        # A game can have any number of moves, and the other rooms play on meanwhile.
        return await asyncio.to_thread(watch, *stored)
