"""A server's database, reached behind its back as another worker might."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from anyio.from_thread import BlockingPortal, start_blocking_portal
from msgspec.structs import replace
from sqlalchemy import Executable, Table, func, select, update

from app.classes.roster import Roster
from app.learning.record import Record
from app.rooms.changes import Change
from app.rooms.room import Room
from app.store import classes, housekeeping, rooms, schema, sums, uptime
from app.store.commit import Committer
from app.store.database import Database
from app.store.rooms import Stored


class Store:
    def __init__(self, portal: BlockingPortal, database: Database) -> None:
        self._portal = portal
        self._database = database

    def find(self, link: str) -> Stored:
        return self._portal.call(rooms.find, self._database, link.rpartition("/")[2])

    def roster(self, link: str) -> Roster:
        return self._portal.call(
            classes.read, self._database, classes.by_key(link.rpartition("/")[2])
        )

    def write(self, read: Stored, room: Room) -> None:
        assert self._portal.call(Committer(self._database).commit, read, Change(room), ())

    def count(self, table: Table) -> int:
        return self._run(select(func.count()).select_from(table)).scalar_one()

    def give_records(self, link: str, records: Mapping[int, Record]) -> None:
        """As if those people had answered so."""
        room = (self.find(link) or self.roster(link)).id

        async def add():
            async with self._database.transaction() as connection:
                await sums.add_records(connection, room, records)

        self._portal.call(add)

    def age(self, days: float) -> None:
        """As if everybody had left so long ago. A running server would not notice."""
        then = time.time() - days * 24 * 3600
        self._run(update(schema.rooms).values(touched_at=then))
        self._run(update(schema.visits).values(seen_at=then))

    def serve(self, days: int) -> None:
        """As if a server had run on each of so many days, up to today."""
        today = uptime.day_of(time.time())
        for day in range(today - days + 1, today + 1):
            self._portal.call(uptime.count, self._database, day, days)

    def sweep(self) -> None:
        self._portal.call(housekeeping.sweep, self._database, time.time())
        self._portal.call(housekeeping.sweep_classes, self._database, time.time())

    def deal_earlier(self, link: str, days: float) -> None:
        stored = self.find(link)
        kind = replace(stored.room.kind, dealt_at=time.time() - days * 24 * 3600)
        self.write(stored, replace(stored.room, kind=kind))

    def visitors(self, link: str) -> list[str]:
        its_own = schema.visits.c.room == self.find(link).id
        return self._run(select(schema.visits.c.device).where(its_own)).scalars().all()

    def everything(self) -> str:
        return repr([self._run(select(table)).all() for table in schema.metadata.tables.values()])

    def _run(self, statement: Executable):
        async def run():
            async with self._database.transaction() as connection:
                return await connection.execute(statement)

        return self._portal.call(run)


@contextmanager
def opened(database_url: str) -> Iterator[Store]:
    # In a thread of its own, because Playwright may have an event loop running in this one.
    with start_blocking_portal() as portal:
        database = Database(database_url)
        try:
            yield Store(portal, database)
        finally:
            portal.call(database.close)
