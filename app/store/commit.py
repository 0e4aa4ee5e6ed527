"""Committing what `writes.py` describes: on PostgreSQL in one statement, or else step by step."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count

from sqlalchemy import Insert, Table, bindparam, delete, text, update
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncConnection

from app.rooms.changes import Change, Erased, RoomErased
from app.store import erasing, news
from app.store.batches import Batches
from app.store.database import Database, drop_old_pages
from app.store.rooms import Stored
from app.store.schema import rooms, visits
from app.store.writes import Write, describe

# A restore may give an id to another room, but never a link.
_UPDATE = update(rooms).where(
    rooms.c.id == bindparam("read_id"),
    rooms.c.token == bindparam("read_token"),
    rooms.c.revision == bindparam("read_revision"),
)
_ROOM_COLUMNS = tuple(name for name in rooms.c.keys() if name != "id")  # noqa: SIM118 (no dict)


class Committer:
    """Commits changes in batches, which share one wait for the disk."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = Batches(self._write_batch)

    async def commit(self, read: Stored, change: Change, draws: Sequence[int]) -> bool:
        """False, and nothing written, if somebody else has written the room since it was read."""
        write = describe(read, change, draws)
        if change.effect(Erased) or change.effect(RoomErased):
            return await self._erase(write, change)
        if write.only_visitors:
            # One statement would not delete a row that is stored while it waits for the room's row.
            return (await self._one_by_one([write]))[0]
        return await self._batches.add(write)

    async def _write_batch(self, writes: list[Write]) -> list[bool]:
        commit = self._one_by_one if self._database.on_sqlite else self._all_at_once
        # In the order of the rooms' ids, so that two workers' batches do not deadlock.
        order = sorted(range(len(writes)), key=lambda place: writes[place].read.id)
        landed = set(compress(order, await commit([writes[place] for place in order])))
        self._database.found_full_at = None
        return [place in landed for place in range(len(writes))]

    async def _all_at_once(self, writes: list[Write]) -> list[bool]:
        added = _added(writes)
        values: list[object] = [[write.read.id for write in writes]]
        values += ([write.room[name] for write in writes] for name in _ROOM_COLUMNS)
        for table, places in added.items():
            values.append(places)
            values += ([writes[p - 1].added[table][c.name] for p in places] for c in table.c)
        statement = _statement(tuple(added))
        landed = set(
            await self._database.fetch_directly(statement, self._database.worker, *values) or ()
        )
        return [place in landed for place in range(1, len(writes) + 1)]

    async def _erase(self, write: Write, change: Change) -> bool:
        async with self._database.transaction() as connection:
            (landed,) = await self._write_in(connection, [write])
            if landed and (erased := change.effect(Erased)):
                await erasing.erase(connection, write.read.id, change.room, erased)
            if landed and change.effect(RoomErased):
                await connection.execute(delete(rooms).where(rooms.c.id == write.read.id))
        await drop_old_pages(self._database)
        return landed

    async def _one_by_one(self, writes: list[Write]) -> list[bool]:
        async with self._database.transaction() as connection:
            return await self._write_in(connection, writes)

    async def _write_in(self, connection: AsyncConnection, writes: list[Write]) -> list[bool]:
        landed = []
        for read, room, *_rest in writes:
            as_read = {"read_id": read.id, "read_token": read.token, "read_revision": read.revision}
            landed.append(bool((await connection.execute(_UPDATE, room | as_read)).rowcount))
        written = list(compress(writes, landed))
        for table, places in _added(written).items():
            await connection.execute(
                self._inserting(table), [written[p - 1].added[table] for p in places]
            )
        for read, room, _rows, only_visitors in written:
            if only_visitors:
                others = (visits.c.room == read.id) & visits.c.device.not_in(only_visitors)
                await connection.execute(delete(visits).where(others))
            await news.announce(self._database, connection, read.id, room["revision"])
        return landed

    def _inserting(self, table: Table) -> Insert:
        new, merge = self._database.insert(table), table.info.get("merge", {})
        merged = {name: text(value) for name, value in merge.items()}
        return (
            new.on_conflict_do_update(index_elements=table.primary_key, set_=merged)
            if merge
            else new
        )


def _added(writes: list[Write]) -> dict[Table, list[int]]:
    """For each table, the places of the writes that add a row to it, counted from 1."""
    added: dict[Table, list[int]] = {}
    for place, write in enumerate(writes, 1):
        for table in write.added:
            added.setdefault(table, []).append(place)
    return added


@cache
def _statement(tables: tuple[Table, ...]) -> str:
    """Its values are the worker, and then an array for each column. It gives the places written."""
    numbers = count(3)

    def arrays(table: Table, names: Sequence[str]) -> Iterator[str]:
        for name in names:
            kind = table.c[name].type.compile(postgresql.dialect())  # type: ignore[no-untyped-call]
            yield f"${next(numbers)}::{kind}[]"

    def merging(table: Table) -> str:
        key = ", ".join(column.name for column in table.primary_key)
        merged = ", ".join(
            f"{name} = {value}" for name, value in table.info.get("merge", {}).items()
        )
        return f"ON CONFLICT ({key}) DO UPDATE SET {merged}" if merged else ""

    def inserting(table: Table) -> str:
        places, names = f"${next(numbers)}::int[]", ", ".join(f'"{c.name}"' for c in table.c)
        columns = ", ".join(arrays(table, table.c.keys()))
        return f""", add_{table.name} AS (
            INSERT INTO {table.name} ({names}) SELECT {names}
            FROM unnest({places}, {columns}) AS new (place, {names})
            WHERE place IN (SELECT place FROM written) {merging(table)}
        )"""

    return f"""
        WITH written AS (
            UPDATE rooms SET {", ".join(f"{name} = new.{name}" for name in _ROOM_COLUMNS)}
            FROM unnest($2::bigint[], {", ".join(arrays(rooms, _ROOM_COLUMNS))})
                WITH ORDINALITY AS new (id, {", ".join(_ROOM_COLUMNS)}, place)
            WHERE rooms.id = ANY($2) AND rooms.id = new.id AND rooms.token = new.token
                AND rooms.revision = new.revision - 1
            RETURNING new.id, new.revision, place
        ) {"".join(map(inserting, tables))}
        SELECT array_agg(place), pg_notify(
            '{news.CHANNEL}', concat($1::text, ' ', string_agg(id || ':' || revision, ' '))
        )
        FROM written
    """
