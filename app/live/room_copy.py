"""A worker's copy of one room: it only moves forward, and only by what has been committed."""

import asyncio
import secrets
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from typing import Any

from app.games.chance import Chance
from app.live.presence import Presence
from app.rooms.changes import Change, Erased, Move, Relinked, RoomErased, Tap
from app.rooms.people import Device
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room
from app.store.catching_up import Reader
from app.store.commit import Committer
from app.store.database import Database, DatabaseError
from app.store.rooms import REMEMBERED_MOVES, Stored

Decision = Callable[[Room, Tap], Change]


def new_tap(device: Device, present: Set[Device]) -> Tap:
    return Tap(device, present, Chance(secrets.randbelow), Chance(secrets.randbelow), time.time())


class RoomCopy(ABC):
    def __init__(
        self, database: Database, committer: Committer, stored: Stored, reader: Reader
    ) -> None:
        self.stored = stored
        self.presence = Presence()
        self.gone = False
        self.in_doubt = False
        """The database may know of a change that this copy has missed."""
        self._database = database
        self._committer = committer
        self._reader = reader
        self._recent: deque[tuple[int, Sequence[Any]]] = deque(maxlen=REMEMBERED_MOVES)
        self._lock = asyncio.Lock()

    @abstractmethod
    def tell(self) -> None:
        """Called after every change."""

    @property
    def room(self) -> Room:
        return self.stored.room

    def events_since(self, revision: int) -> list[Any]:
        since: list[Any] = []
        for at, events in reversed(self._recent):
            if at <= revision:
                break
            since[:0] = events
        return since

    async def apply(self, device: Device, decide: Decision, *, even_deleted: bool = False) -> None:
        """Commits the change, and only then tells the watchers."""
        async with self._lock:
            fresh = False
            while True:
                require(not self.gone, Reason.NO_SUCH_ROOM)
                tap = new_tap(device, self.presence.devices)
                try:
                    require(even_deleted or not self.room.deleted, Reason.DELETED)
                    change = decide(self.room, tap)
                except RefusalError:
                    if fresh:
                        raise
                else:
                    if change != Change(self.room):
                        if await self._commit(change, tap.chance.draws):
                            return
                    elif fresh:
                        return
                # This copy may be behind, so a refusal counts only after the room was read again.
                await self._reread()
                fresh = True

    def idle(self) -> asyncio.Lock:
        """A lock that can be taken only while no change is under way."""
        return self._lock

    async def reread(self, revision: int | None = None) -> None:
        """Reads the room again, unless this copy has that revision already."""
        async with self._lock:
            if revision is None or revision > self.stored.revision:
                await self._reread()

    async def _commit(self, change: Change, draws: Sequence[int]) -> bool:
        try:
            if not await self._committer.commit(self.stored, change, draws):
                return False
        except DatabaseError:
            with suppress(DatabaseError):
                await self._reread()
            raise
        self.stored = self.stored._replace(revision=self.stored.revision + 1, room=change.room)
        self.gone = bool(change.effect(Relinked) or change.effect(RoomErased))
        move = change.effect(Move)
        if move and move.seat:
            self._recent.append((self.stored.revision, move.events))
        elif move or change.effect(Erased):
            self._recent.clear()
        self.tell()
        return True

    async def _reread(self) -> None:
        # Cleared first: a doubt that is raised meanwhile may be about a later change.
        self.in_doubt = False
        try:
            await self._catch_up()
        except DatabaseError:
            self.in_doubt = True
            raise

    async def _catch_up(self) -> None:
        news = await self._reader.since(self.stored)
        if news is None:
            self.gone = True
            self.tell()
        elif news.stored.revision > self.stored.revision:
            stored, missed = news
            if len(missed) != stored.room.version - self.room.version:
                # Another game may have begun since.
                self._recent.clear()
            self._recent.extend(missed)
            self.stored = stored
            self.tell()
