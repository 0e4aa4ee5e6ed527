"""The one conditional write of a change: the room's document, with its log and chronicle rows."""

import asyncio
import time
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.rooms.room import Change
from app.store import documents, news
from app.store.database import Database
from app.store.rooms import Stored, chronicle_row, is_lasting
from app.store.schema import chronicle, moves, rooms, visits

LARGEST_BATCH = 200
"""A notification of this many rooms still fits PostgreSQL's 8,000 bytes."""

# A restore may give an id to another room, but never a link.
_UPDATE = update(rooms).where(
    rooms.c.id == bindparam("read_id"),
    rooms.c.token == bindparam("read_token"),
    rooms.c.revision == bindparam("read_revision"),
)
# SQLite has no UPDATE inside WITH, so it takes the same steps one by one: see _write.
_ALL_AT_ONCE = f"""
    WITH written AS (
        UPDATE rooms SET revision = new.revision, document = new.document, touched_at = $10
        FROM unnest(
            $1::bigint[], $2::int[], $3::int[], $4::text[], $5::text[], $6::text[], $7::text[],
            $8::text[], $9::text[]
        ) WITH ORDINALITY
            AS new (room, revision, version, seat, action, draws, events, document, token, place)
        WHERE rooms.id = ANY($1) AND rooms.id = new.room AND rooms.token = new.token
            AND rooms.revision = new.revision - 1
        RETURNING new.room, new.revision, version, seat, action, draws, events, place
    ), logged AS (
        INSERT INTO moves (room, revision, version, seat, action, draws, events)
        SELECT room, revision, version, seat, action, draws, events
        FROM written WHERE action IS NOT NULL
    )
    SELECT array_agg(place), pg_notify(
        '{news.CHANNEL}', concat($11::text, ' ', string_agg(room || ':' || revision, ' '))
    )
    FROM written
"""


class _Logged(NamedTuple):
    room: int
    revision: int
    version: int
    seat: str | None = None
    action: str | None = None
    draws: str | None = None
    events: str | None = None


class _Write(NamedTuple):
    read: Stored
    change: Change
    logged: _Logged
    document: str


class Committer:
    """Changes that come while a commit is under way share the next one, and its wait for the disk.
    A change that comes alone goes at once."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[_Write, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def commit(self, read: Stored, change: Change, draws: Sequence[int]) -> bool:
        """False, and nothing written, if somebody else has written the room since it was read."""
        logged = _Logged(read.id, read.revision + 1, change.room.version)
        if move := change.move:
            texts = documents.as_text(draws), documents.as_text(move.events)
            logged = _Logged(*logged[:3], move.seat, move.action, *texts)
        write = _Write(read, change, logged, documents.dump(change.room))
        if not _is_plain(write):
            return (await self._one_by_one([write]))[0]
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        self._writing = self._writing or asyncio.create_task(self._write_all())
        return bool(await done)

    async def _write_all(self) -> None:
        write = self._one_by_one if self._database.on_sqlite else self._all_at_once
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            # In one order, so that two workers' batches do not deadlock.
            batch.sort(key=lambda waiting: waiting[0].read.id)
            try:
                written = await write([each for each, _done in batch])
            except Exception as failure:
                for _each, done in batch:
                    if not done.cancelled():
                        done.set_exception(failure)
            else:
                for (_each, done), landed in zip(batch, written, strict=True):
                    if not done.cancelled():
                        done.set_result(landed)
        self._writing = None

    async def _all_at_once(self, writes: list[_Write]) -> list[bool]:
        rows = ((*write.logged, write.document, write.read.token) for write in writes)
        values = (*zip(*rows, strict=True), time.time(), self._database.worker)
        places = set(await self._database.fetch_directly(_ALL_AT_ONCE, *values) or ())
        return [place in places for place in range(1, len(writes) + 1)]

    async def _one_by_one(self, writes: list[_Write]) -> list[bool]:
        async with self._database.transaction() as connection:
            landed = [await _write(connection, write) for write in writes]
            written = list(compress(writes, landed))
            if logged := [write.logged._asdict() for write in written if write.change.move]:
                await connection.execute(insert(moves), logged)
            for write in written:
                await news.announce(self._database, connection, *write.logged[:2])
        return landed


def _is_plain(write: _Write) -> bool:
    """Nearly every change is: it touches only the document and the log."""
    before, change = write.read.room, write.change
    same_columns = before.code == change.room.code and before.deleted == change.room.deleted
    return same_columns and not (change.entry or change.token)


async def _write(connection: AsyncConnection, write: _Write) -> bool:
    read, change = write.read, write.change
    row = {
        "read_id": read.id,
        "read_token": read.token,
        "read_revision": read.revision,
        "revision": read.revision + 1,
        "token": change.token or read.token,
        "document": write.document,
        "touched_at": time.time(),
        "code": change.room.code,
        "lasting": is_lasting(change.room),
    }
    if not (await connection.execute(_UPDATE, row)).rowcount:
        return False
    if change.entry:
        await connection.execute(insert(chronicle), chronicle_row(read.id, change.entry))
    if change.token:
        # Or the home page would hand the new link to whoever had the old one.
        others = (visits.c.room == read.id) & (visits.c.device != change.room.host)
        await connection.execute(delete(visits).where(others))
    return True
