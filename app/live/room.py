"""One room in play: who watches it, and what follows from their coming and going."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from app.live.presence import AWAY_AFTER
from app.live.reactions import Reactions
from app.live.room_copy import Decision, RoomCopy, new_tap
from app.live.watcher import Watcher
from app.rooms import claims, codes
from app.rooms.changes import Change, Tap
from app.rooms.people import NOBODY, Device
from app.rooms.refusals import RefusalError
from app.rooms.room import Room
from app.store import visits
from app.store.catching_up import Reader
from app.store.commit import Committer
from app.store.database import Database, DatabaseError
from app.store.news import Reaction
from app.store.rooms import Stored


def _new_evening(room: Room, tap: Tap) -> Change:
    return Change(codes.renew(room, tap.unlogged_chance))


def _after_a_pause(room: Room, _tap: Tap) -> Change:
    return Change(codes.after_a_pause(room))


class LiveRoom(RoomCopy):
    def __init__(
        self,
        database: Database,
        committer: Committer,
        stored: Stored,
        changed: Callable[["LiveRoom"], None],
        reader: Reader,
    ) -> None:
        super().__init__(database, committer, stored, reader)
        self.watchers: set[Watcher] = set()
        self.reactions = Reactions()
        self.used_at = time.time()
        self.visit_at = 0.0
        """When the worker's next round of its rooms looks at this one."""
        self._changed = changed
        self._opening: Decision | None = None
        """The change that is due because somebody has come into the empty room."""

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
            self.note_seen([watcher.sighting(self.used_at)])

    def is_open_to(self, device: Device) -> bool:
        """Whether a page that was let in may stay."""
        room = self.room
        return not (self.gone or room.deleted or not room.admits(device))

    async def greet(self, device: Device) -> None:
        """Notes that the device is here. An arrival is stored at once, and the rest in batches."""
        now, before = time.time(), self.presence.devices
        self.note_seen([(device, now)])
        if device in before:
            return
        if not before:
            self._opening = self._opening or _new_evening
        with suppress(DatabaseError):
            # Only earlier visits count: the room was empty even if another device has just come.
            earlier = [visit.seen_at for visit in await self.read_visits() if visit.seen_at < now]
            if earlier and not before:
                self._opening = None if max(earlier) > now - AWAY_AFTER else _after_a_pause
            await self._open()
            await visits.renew(
                self._database, [(self.stored.token, device, now)], arrival_in=self.stored.id
            )
            await self.settle()

    def see_off(self, device: Device) -> None:
        """Counts the device as away at once, unless it has another page open. Other workers find
        out when its time runs out."""
        if all(watcher.device != device for watcher in self.watchers):
            self.presence.leave(device)
            self.note_seen(())

    def note_seen(self, sightings: Iterable[tuple[Device, float]]) -> None:
        """Tells the watchers if anybody has come or gone by these sightings."""
        if self.presence.update(sightings):
            self.tell()

    async def read_visits(self) -> list[visits.Visit]:
        since = time.time() - codes.OUTLIVES_ITS_VISITORS
        seen = await visits.since(self._database, [self.stored.id], since)
        self.note_seen((visit.device, visit.seen_at) for visit in seen)
        return seen

    def tell(self) -> None:
        for watcher in self.watchers:
            watcher.news.set()
        self._changed(self)

    def show(self, reaction: Reaction) -> None:
        if self.room.reactions:
            self.reactions.add(reaction)
            for watcher in self.watchers:
                watcher.news.set()

    async def settle(self) -> None:
        """Makes the changes that follow from who has come or gone."""
        await self._open()
        with suppress(RefusalError):
            while (
                claims.settle(self.room, new_tap(NOBODY, self.presence.devices)).room != self.room
            ):
                await self.apply(NOBODY, claims.settle)

    async def _open(self) -> None:
        """Makes the change that is due on opening. After a failure, the next round tries again."""
        opening, self._opening = self._opening, None
        if opening:
            try:
                with suppress(RefusalError):
                    await self.apply(NOBODY, opening)
            except DatabaseError:
                self._opening = opening
                raise
