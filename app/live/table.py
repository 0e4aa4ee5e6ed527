"""One room in play: a copy of it that only moves forward, and those who watch it."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from typing import Any

from app.games.chance import Chance
from app.live.presence import AWAY_AFTER, LONGEST_BEAT, Presence
from app.rooms import claims, codes
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Device, Room, Tap
from app.store import rooms, visits
from app.store.commit import Scribe
from app.store.database import Database, DatabaseError
from app.store.rooms import REMEMBERED_MOVES, Stored

Decision = Callable[[Room, Tap], Change]
NOBODY: Device = ""
"""Who taps when the table moves by itself."""


def new_tap(device: Device, present: Set[Device]) -> Tap:
    return Tap(device, present, Chance(secrets.randbelow), Chance(secrets.randbelow), time.time())


def _new_evening(room: Room, tap: Tap) -> Change:
    return Change(codes.renew(room, tap.whim))


def _after_a_pause(room: Room, _tap: Tap) -> Change:
    return Change(codes.after_a_pause(room))


class Watcher:
    """A page that wants to hear of changes. Being told never waits for the page."""

    __slots__ = ("device", "heard_at", "news")

    def __init__(self, device: Device) -> None:
        self.device = device
        self.news = asyncio.Event()
        self.heard_at: float | None = None
        """Its last heartbeat. A client that sends none is there for as long as it is connected."""

    def sighting(self, now: float) -> tuple[Device, float]:
        return self.device, min(now, (self.heard_at or now) + LONGEST_BEAT)


class Table:
    def __init__(
        self, database: Database, scribe: Scribe, stored: Stored, changed: Callable[["Table"], None]
    ) -> None:
        self.stored = stored
        self.presence = Presence()
        self.watchers: set[Watcher] = set()
        self.used_at = time.time()
        self.visit_at = 0.0
        """When the hall's round comes here next."""
        self.gone = False
        self.in_doubt = False
        """The database may know of a change that this copy has missed."""
        self._database = database
        self._scribe = scribe
        self._changed = changed
        self._recent: deque[tuple[int, Sequence[Any]]] = deque(maxlen=REMEMBERED_MOVES)
        self._lock = asyncio.Lock()
        self._opening: Decision | None = None
        """What is still to be done because somebody has come into the empty room."""

    @property
    def room(self) -> Room:
        return self.stored.room

    @contextmanager
    def watched_by(self, watcher: Watcher) -> Iterator[Watcher]:
        self.watchers.add(watcher)
        watcher.news.set()
        self._changed(self)
        try:
            yield watcher
        finally:
            self.watchers.discard(watcher)
            self.used_at = time.time()
            if self.presence.update([watcher.sighting(self.used_at)]):
                self.tell()

    def events_since(self, revision: int) -> list[Any]:
        return [event for at, events in self._recent if at > revision for event in events]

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
                    if change.move or change.token or change.room != self.room:
                        if await self._commit(change, tap.chance.draws):
                            return
                    elif fresh:
                        return
                # A no, or nothing to do, counts only if it comes from the newest position.
                await self._reread()
                fresh = True

    def idle(self) -> asyncio.Lock:
        """While this is held, no change is under way."""
        return self._lock

    async def reread(self, revision: int | None = None) -> None:
        """Unless the copy has that revision already."""
        async with self._lock:
            if revision is None or revision > self.stored.revision:
                await self._reread()

    async def greet(self, device: Device) -> None:
        """Notes that the device is here. An arrival is stored at once, and the rest in batches."""
        now, before = time.time(), self.presence.devices
        if self.presence.update([(device, now)]):
            self.tell()
        if device in before:
            return
        if not before:
            self._opening = self._opening or _new_evening
        with suppress(DatabaseError):
            # Somebody who has come meanwhile does not make this any less of an opening.
            earlier = [visit.seen_at for visit in await self.look_round() if visit.seen_at < now]
            if earlier and not before:
                self._opening = None if max(earlier) > now - AWAY_AFTER else _after_a_pause
            await self._open()
            await visits.renew(
                self._database, [(self.stored.token, device, now)], arrival_in=self.stored.id
            )
            await self.settle()

    def look_at_watchers(self, now: float) -> None:
        if self.presence.update(watcher.sighting(now) for watcher in self.watchers):
            self.tell()

    async def look_round(self) -> list[visits.Visit]:
        since = time.time() - codes.OUTLIVES_ITS_VISITORS
        seen = await visits.since(self._database, [self.stored.id], since)
        if self.presence.update((visit.device, visit.seen_at) for visit in seen):
            self.tell()
        return seen

    def tell(self) -> None:
        for watcher in self.watchers:
            watcher.news.set()
        self._changed(self)

    async def settle(self) -> None:
        """Makes the changes that follow from who has come or gone."""
        await self._open()
        with suppress(RefusalError):
            while (
                claims.settle(self.room, new_tap(NOBODY, self.presence.devices)).room != self.room
            ):
                await self.apply(NOBODY, claims.settle)

    async def _open(self) -> None:
        """After a failure, the next round does it."""
        opening, self._opening = self._opening, None
        if opening:
            try:
                with suppress(RefusalError):
                    await self.apply(NOBODY, opening)
            except DatabaseError:
                self._opening = opening
                raise

    async def _commit(self, change: Change, draws: Sequence[int]) -> bool:
        try:
            if not await self._scribe.commit(self.stored, change, draws):
                return False
        except DatabaseError:
            with suppress(DatabaseError):
                await self._reread()
            raise
        self.stored = self.stored._replace(revision=self.stored.revision + 1, room=change.room)
        self.gone = change.token is not None
        if change.move and change.move.seat:
            self._recent.append((self.stored.revision, change.move.events))
        elif change.move:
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
        stored = await rooms.find(self._database, self.stored.token)
        # A restored backup may even have gone back. Then this copy is given up for a new one.
        if stored is None or stored.revision < self.stored.revision:
            self.gone = True
            self.tell()
        elif stored.revision > self.stored.revision:
            missed = await rooms.events_since(self._database, stored, self.stored.revision)
            if len(missed) != stored.room.version - self.room.version:
                # Another game may have begun since.
                self._recent.clear()
            self._recent.extend(missed)
            self.stored = stored
            self.tell()
