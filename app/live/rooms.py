"""The rooms that this worker has in memory, and their regular upkeep."""

import asyncio
import logging
import random
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from app.games.chance import Chance
from app.houses.house import Entry
from app.learning.record import Record
from app.live.bots import Bots
from app.live.chores import Chores
from app.live.presence import AWAY_AFTER
from app.live.room import LiveRoom
from app.rooms import codes, reactions
from app.rooms.people import ONLOOKER, Device
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room
from app.store import housekeeping, news, rooms, visits
from app.store.catching_up import Reader
from app.store.commit import Committer
from app.store.database import Database, DatabaseError

ROUND_EVERY = 0.5
RENEW_EVERY = 12.0
"""Seconds between writing, and reading, who is present. It is under half of `AWAY_AFTER`."""
SWEEP_EVERY = 3600.0
FORGET_AFTER = 2 * AWAY_AFTER

log = logging.getLogger(__name__)


class LiveRooms:
    def __init__(self, database: Database, bot_delay: float) -> None:
        self.database = database
        self.bots = Bots(bot_delay)
        self.chores = Chores(bot_delay, self._run)
        self._committer, self._reader = Committer(database), Reader(database)
        self._by_token: dict[str, LiveRoom] = {}
        self._by_id: dict[int, LiveRoom] = {}
        self._background: set[asyncio.Task[None]] = set()

    async def find(self, token: str, *, fresh: bool, even_deleted: bool = False) -> LiveRoom:
        """The room behind a link. Unless it must be `fresh`, it may be a step behind."""
        live = self._by_token.get(token)
        if live is None or live.gone:
            live, fresh = await self._set_up(token), True
        live.used_at = time.time()
        if fresh or live.room.deleted:
            await live.reread()
        require(not live.gone, Reason.NO_SUCH_ROOM)
        require(even_deleted or not live.room.deleted, Reason.DELETED)
        return live

    async def link_by_code(self, code: str) -> str:
        """Of a room or a class."""
        since = time.time() - codes.OUTLIVES_ITS_VISITORS
        token = await visits.link_for(self.database, code, since)
        if token is None:
            raise RefusalError(Reason.NO_SUCH_CODE)
        return token

    async def reread(self, ids: Iterable[int]) -> None:
        """Refreshes the copies of rooms that this worker has just written as part of a class."""
        kept = [self._by_id[each] for each in ids if each in self._by_id]
        for live in kept:
            live.in_doubt = True
        # The change is committed, and the next round clears any doubt that is left.
        with suppress(DatabaseError):
            for live in kept:
                await live.reread()

    def doubt(self, tokens: Iterable[str]) -> None:
        """Marks rooms to be read again, after a write that failed but may have been committed."""
        for token in tokens:
            if live := self._by_token.get(token):
                live.in_doubt = True

    async def open(
        self,
        room: Room,
        chronicle: Sequence[Entry] = (),
        *,
        token: str | None = None,
        records: Mapping[int, Record] | None = None,
    ) -> str:
        """Stores a new room, unless one has that `token` already, and gives its link."""
        room = codes.renew(room, Chance(secrets.randbelow))
        return await rooms.create(self.database, room, chronicle, token=token, records=records)

    def anybody_plays(self) -> bool:
        """A shared screen that was left on is nobody."""
        present = (device for live in self._by_token.values() for device in live.presence.devices)
        return any(not device.startswith(ONLOOKER) for device in present)

    def tell_everybody(self) -> None:
        """Wakes every page, after a change that belongs to no one room."""
        for live in self._by_token.values():
            live.tell()

    def spread(self, live: LiveRoom, reaction: news.Reaction) -> None:
        """Shows a reaction here at once, and passes it to the other workers in the background."""
        live.show(reaction)
        self._run(news.pass_on(self.database, live.stored.id, reaction))

    async def keep(self) -> None:
        """Runs for as long as the worker does."""
        await asyncio.gather(
            news.listen(self.database, self._heard, self._missed, self._reacted),
            _every(ROUND_EVERY, self._round),
            _every(ROUND_EVERY, housekeeping.Housekeeper(self.database, SWEEP_EVERY).round),
        )

    async def _set_up(self, token: str) -> LiveRoom:
        """Loads a room. A notification that comes meanwhile is lost, so the caller reads it once
        more."""
        stored = await rooms.find(self.database, token)
        if stored is None:
            raise RefusalError(Reason.NO_SUCH_ROOM)
        new = LiveRoom(self.database, self._committer, stored, self._nudge, self._reader)
        await new.read_visits()
        other = self._by_token.get(token)
        if other and not other.gone:
            return other
        displaced = self._by_id.get(stored.id)
        self._by_token[token] = self._by_id[stored.id] = new
        if displaced and not displaced.gone:
            # Its link was replaced, or its id is another room's now. It would hear no more news.
            await displaced.reread()
        return new

    def _nudge(self, live: LiveRoom) -> None:
        self.bots.nudge(live)
        self.chores.nudge(live)

    def _heard(self, room: int, revision: int | None) -> None:
        if live := self._by_id.get(room):
            self._run(live.reread(revision) if revision else live.read_visits())

    def _reacted(self, room: int, reaction: news.Reaction) -> None:
        if (live := self._by_id.get(room)) and reaction.name in reactions.NAMES:
            live.show(reaction)

    def _missed(self) -> None:
        for live in self._by_token.values():
            live.in_doubt = True
        self._run(self._reread_doubted())

    def _run(self, work: Awaitable[object]) -> None:
        task = asyncio.create_task(_attempt(work))
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    async def _reread_doubted(self) -> None:
        for live in list(self._by_token.values()):
            if live.in_doubt:
                await live.reread()

    async def _round(self) -> None:
        """Renews presence in the rooms that are due, and forgets unused ones. Their times are
        spread out, so that no round holds a move up."""
        now = time.time()
        # A time that is too far ahead was set before the clock went back.
        due = [t for t in self._by_token.values() if not now < t.visit_at <= now + RENEW_EVERY]
        for live in due:
            live.note_seen(watcher.sighting(now) for watcher in live.watchers)
            live.visit_at = now + RENEW_EVERY * random.uniform(0.7, 1)
            if not live.watchers and live.used_at < now - FORGET_AFTER:
                del self._by_token[live.stored.token]
                if self._by_id.get(live.stored.id) is live:
                    del self._by_id[live.stored.id]
        try:
            await self._reread_doubted()
            if due:
                await self._renew_presence(due, now)
        except DatabaseError:
            # Nobody can tell who is still with the other workers, so nobody's time runs out.
            for live in self._by_token.values():
                live.presence.update((device, now) for device in live.presence.devices)
            raise
        for live in due:
            live.visit_at = min(live.visit_at, live.presence.first_to_go)
            await live.settle()

    async def _renew_presence(self, kept: list[LiveRoom], now: float) -> None:
        stored: dict[int, dict[Device, float]] = defaultdict(dict)
        ids = [live.stored.id for live in kept]
        for visit in await visits.since(self.database, ids, now - AWAY_AFTER):
            stored[visit.room][visit.device] = visit.seen_at
        newer = []
        for live in kept:
            leases = stored[live.stored.id]
            live.note_seen(leases.items())
            # A visit dated in the future would make its device present again when the clock got
            # there.
            ahead = {device for device, at in leases.items() if at > now + visits.FURTHEST_AHEAD}
            seen = dict.fromkeys(ahead, now - AWAY_AFTER) | dict(live.presence.sightings)
            for device, moment in seen.items():
                if device in ahead or moment > leases.get(device, 0):
                    newer.append((live.stored.token, device, moment))
        await visits.renew(self.database, newer)


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await _attempt(work())
        await asyncio.sleep(seconds)


async def _attempt(work: Awaitable[object]) -> None:
    """Logs a failure instead of raising it. The next round makes up for the work."""
    try:
        await work
    except DatabaseError as failure:
        log.warning("The database does not answer: %s", failure)
    except Exception:
        log.exception("A background task failed")
