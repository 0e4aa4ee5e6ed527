"""Reads and changes classes. Watching one reads the database, and loads none of its tables."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from app.classes import attendance, lessons, racing, view
from app.classes.class_table import ClassTable
from app.classes.roster import Roster
from app.classes.view import Overview
from app.live.presence import is_recent
from app.live.room import LiveRoom
from app.live.room_copy import new_tap
from app.live.rooms import FORGET_AFTER, RENEW_EVERY, LiveRooms
from app.rooms.changes import Tap
from app.rooms.people import NOBODY, ONLOOKER, Device
from app.rooms.refusals import RefusalError
from app.store import classes, visits
from app.store.classes import Which
from app.store.database import DatabaseError

LOOK_EVERY = 1.0
"""Seconds after which waiting tablets learn of a change that another worker has made."""

ClassDecision = Callable[[Roster, Tap], Roster]


@dataclass
class _Entrance:
    """The tablets that wait at one class share each reading of it."""

    roster: Roster | None = None
    read_at: float = 0.0
    """When that reading began, by the monotonic clock."""
    changed_at: float = 0.0
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    sightings: dict[Device, float] = field(default_factory=dict)
    """Sightings that are not stored yet."""
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


class Classes:
    def __init__(self, live_rooms: LiveRooms) -> None:
        self._live_rooms = live_rooms
        self._entrances: dict[str, _Entrance] = {}

    async def change(
        self, which: Which, device: Device, decide: ClassDecision, *, arriving: bool = False
    ) -> Roster:
        """Commits the change, and then tells this worker's tables and waiting tablets.
        A device that is `arriving` is noted as being in the class."""
        links: list[str] = []

        def decided(roster: Roster) -> Roster:
            links.extend(roster.tables)
            tap = new_tap(device, present_in(roster))
            return decide(attendance.lapse(roster, tap), tap)

        seen = (device, time.time()) if arriving else None
        try:
            roster, written = await classes.change(self._live_rooms.database, which, decided, seen)
        except DatabaseError:
            self._live_rooms.doubt(links)
            raise
        await self._live_rooms.reread(written)
        if entrance := self._entrances.get(roster.class_.entrance):
            entrance.changed_at = time.monotonic()
            entrance.changed.set()
            entrance.changed.clear()
        return roster

    async def read(self, which: Which) -> Roster:
        """The class, after freeing the tablets that have been idle for too long."""
        roster = await classes.read(self._live_rooms.database, which)
        if attendance.lapse(roster, new_tap(NOBODY, frozenset())) is roster:
            return roster
        return await self.change(which, NOBODY, lambda lapsed, _tap: lapsed)

    async def watch(self, which: Which, *, teacher: bool) -> tuple[Roster, Overview]:
        """The class's overview. Watching keeps its code working, as a shared screen does for a
        room."""
        roster, now = await self.read(which), time.time()
        if roster.seen.get(ONLOOKER, 0) < now - RENEW_EVERY:
            await visits.renew(self._live_rooms.database, [(roster.key, ONLOOKER, now)])
        return roster, view.overview(roster, present_in(roster), now, teacher=teacher)

    async def at_the_entrance(self, token: str, device: Device, since: float) -> Roster:
        """The class as it was at that moment of the monotonic clock, or later. A tablet that was
        away when the class was dealt gets its table now."""
        roster, now = await self._shared_reading(token, since), time.time()
        seen_as = device if roster.class_.on(device) else ONLOOKER
        if seen_as == device and (
            lessons.is_late(roster, device) or device not in present_in(roster)
        ):
            which = classes.by_entrance(token)
            return await self.change(which, device, lessons.seat_late, arriving=True)
        if roster.seen.get(seen_as, 0) < now - RENEW_EVERY and token in self._entrances:
            self._entrances[token].sightings[seen_as] = now
        return roster

    async def wait_for_a_change(self, token: str, since: float) -> None:
        entrance = self._entrances.get(token) or _Entrance()
        if entrance.changed_at < since:
            with suppress(TimeoutError):
                await asyncio.wait_for(entrance.changed.wait(), LOOK_EVERY)

    async def admit(self, live: LiveRoom, device: Device) -> None:
        """Refuses a tablet that has no pupil at a class's table, or has been idle for too long."""
        kind = live.room.kind
        if not isinstance(kind, ClassTable):
            return
        may_have_lapsed = time.time() - kind.dealt_at > attendance.LAPSES_AFTER
        if may_have_lapsed and device not in live.presence.devices and live.room.admits(device):
            await self.read(classes.by_id(kind.of))
        try:
            racing.admit(live.room, device)
        except RefusalError:
            # This copy may be behind, so a refusal counts only after the room was read again.
            await live.reread()
            racing.admit(live.room, device)

    async def _shared_reading(self, token: str, since: float) -> Roster:
        entrance = self._entrances.setdefault(token, _Entrance())
        async with entrance.reading:
            if entrance.roster and entrance.read_at >= max(since, entrance.changed_at):
                return entrance.roster
            began = time.monotonic()
            self._forget_entrances_unused_since(began - FORGET_AFTER)
            sightings, entrance.sightings = entrance.sightings, {}
            if entrance.roster:
                seen = [(entrance.roster.key, *sighting) for sighting in sightings.items()]
                await visits.renew(self._live_rooms.database, seen)
            entrance.roster = await self.read(classes.by_entrance(token))
            entrance.read_at = began
            return entrance.roster

    def _forget_entrances_unused_since(self, moment: float) -> None:
        for token, entrance in list(self._entrances.items()):
            if entrance.read_at < moment and not entrance.reading.locked():
                del self._entrances[token]


def present_in(roster: Roster) -> frozenset[Device]:
    now = time.time()
    return frozenset(device for device, moment in roster.seen.items() if is_recent(moment, now))
