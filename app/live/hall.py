"""All the tables that this worker keeps, and its rounds among them."""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Sequence

from app.games.chance import Chance
from app.live.bots import Bots
from app.live.presence import AWAY_AFTER
from app.live.table import Table
from app.rooms import codes
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Device, Entry, Room
from app.store import rooms, visits
from app.store.database import Database, DatabaseError

ROUND_EVERY = 5.0
FORGET_AFTER = 2 * AWAY_AFTER

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, database: Database, bot_delay: float) -> None:
        self.database = database
        self.bots = Bots(bot_delay)
        self._tables: dict[str, Table] = {}

    async def table(self, token: str, *, fresh: bool, even_deleted: bool = False) -> Table:
        """The table behind a link. Unless it must be `fresh`, it may be a step behind."""
        table = self._tables.get(token)
        if table is None:
            stored = await rooms.find(self.database, token)
            if stored is None:
                raise RefusalError(Reason.NO_SUCH_ROOM)
            new = Table(self.database, stored, self.bots.nudge)
            await new.look_round()
            table = self._tables.setdefault(token, new)
            fresh = fresh and table is not new
        table.used_at = time.time()
        if fresh or table.room.deleted:
            await table.reread()
        require(not table.gone, Reason.NO_SUCH_ROOM)
        require(even_deleted or not table.room.deleted, Reason.DELETED)
        return table

    async def table_by_code(self, code: str) -> Table:
        token = await visits.link_for(self.database, code, time.time() - AWAY_AFTER)
        if token is None:
            raise RefusalError(Reason.NO_SUCH_CODE)
        return await self.table(token, fresh=True)

    async def open(self, room: Room, chronicle: Sequence[Entry] = ()) -> str:
        """Stores a new room, and gives its link."""
        room = codes.renew(room, Chance(secrets.randbelow))
        return await rooms.create(self.database, room, chronicle)

    async def keep(self) -> None:
        while True:
            await asyncio.sleep(ROUND_EVERY)
            try:
                await self._round()
            except DatabaseError as failure:
                log.warning("The database does not answer: %s", failure)

    async def _round(self) -> None:
        now = time.time()
        self._tables = {
            token: table
            for token, table in self._tables.items()
            if table.watchers or table.used_at > now - FORGET_AFTER
        }
        tables = list(self._tables.values())
        await self._renew_presence(tables, now)
        for table in tables:
            if table.in_doubt:
                await table.reread()
            await table.settle()

    async def _renew_presence(self, tables: list[Table], now: float) -> None:
        ours = [
            (table.stored.token, watcher.device, watcher.heard_at or now)
            for table in tables
            for watcher in table.watchers
        ]
        await visits.renew(self.database, ours)
        seen: dict[int, list[tuple[Device, float]]] = defaultdict(list)
        ids = [table.stored.id for table in tables]
        for visit in await visits.since(self.database, ids, now - AWAY_AFTER):
            seen[visit.room].append((visit.device, visit.seen_at))
        for table in tables:
            if table.presence.update(seen[table.stored.id]):
                table.tell()
