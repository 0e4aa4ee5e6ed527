"""Reading a class with its tables, and changing them all in one transaction."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Select, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.classes.roster import Class, Step
from app.rooms.people import ONLOOKER, Device
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change
from app.store import news, sums, visits
from app.store import schema as db
from app.store.database import Database, drop_old_pages
from app.store.rooms import Stored, as_stored, is_token, room_row
from app.store.writes import describe


class _Read(NamedTuple):
    class_: Class
    rows: dict[str, Stored]
    """By link: the class's, and its open tables'."""


async def key_behind(database: Database, entrance: str) -> str:
    require(is_token(entrance), Reason.NO_SUCH_CLASS)
    query = select(db.rooms.c.token).join(db.classes).where(db.classes.c.entrance == entrance)
    async with database.connect() as connection:
        key: str | None = await connection.scalar(query)
    if key is None:
        raise RefusalError(Reason.NO_SUCH_CLASS)
    return key


async def read(database: Database, key: str) -> Class:
    async with database.snapshot() as connection:
        return (await _read(connection, key, lock=False)).class_


async def change(
    database: Database,
    key: str,
    decide: Callable[[Class], Class],
    seen: tuple[Device, float] | None,
) -> tuple[Class, list[int]]:
    """Gives the class as it is now, and the ids of the rooms that were written. A move that is
    under way lands wholly before this, or is decided anew after it. The device that was `seen`
    is in the class from the same moment as its pupil."""
    refused = None
    async with database.transaction() as connection:
        before, rows = await _read(connection, key, lock=True)
        try:
            after = decide(before)
        except RefusalError as refusal:
            # Raised in here, it would cost the connection.
            refused = refusal
        else:
            written = await _write(connection, key, before, after, rows)
            if seen:
                await visits.renew_in(database, connection, [(after.key or key, *seen)])
                await news.announce(database, connection, after.id, None)
            for each in written:
                await news.announce(database, connection, each.id, each.revision)
    if refused:
        raise refused
    if after.erased or after.deleted:
        await drop_old_pages(database)
    return after, [each.id for each in written]


async def erase(connection: AsyncConnection, class_id: int) -> None:
    """With every table that it has had, and all their moves."""
    await connection.execute(delete(db.rooms).where(db.rooms.c.id.in_(tables_of(class_id))))
    await connection.execute(delete(db.rooms).where(db.rooms.c.id == class_id))


def tables_of(class_id: object) -> Select[int]:
    return select(db.class_tables.c.room).where(db.class_tables.c.of == class_id)


async def _read(connection: AsyncConnection, key: str, *, lock: bool) -> _Read:
    """Locks go by id, as a batch of moves takes them. They let a move add its answer meanwhile."""
    every = select(db.rooms).order_by(db.rooms.c.id)
    every = every.with_for_update(key_share=True) if lock else every
    found = await connection.execute(every.where(db.rooms.c.token == (key * is_token(key))))
    own = next(map(as_stored, found), None)
    if own is None or own.room.classroom is None:
        raise RefusalError(Reason.NO_SUCH_CLASS)
    links = set(own.room.classroom.places.values())
    rows = (
        (await connection.execute(every.where(db.rooms.c.token.in_(links)))).all() if links else []
    )
    tables = {row.token: as_stored(row) for row in rows}
    leases = await connection.execute(
        select(db.visits.c.device, func.max(db.visits.c.seen_at))
        .where((db.visits.c.room == own.id) | db.visits.c.room.in_(tables_of(own.id)))
        .where(
            db.visits.c.device.in_({ONLOOKER, *(p.device for p in own.room.players if p.device)})
        )
        .group_by(db.visits.c.device)
    )
    class_ = Class(
        own.id,
        own.room,
        tables={link: table.room for link, table in tables.items()},
        seen=dict(leases.tuples().all()),
        moved={row.token: row.touched_at for row in rows},
    )
    return _Read(class_, {key: own, **tables})


async def _write(
    connection: AsyncConnection, key: str, before: Class, after: Class, rows: dict[str, Stored]
) -> Sequence[Stored]:
    steps = list(after.steps)
    if after.room != before.room or after.key or after.deleted:
        steps.append(Step(key, Change(after.room, token=after.key), ()))
    for link, step, draws in steps:
        if link not in rows:
            opened = insert(db.rooms).values(room_row(step.room, link, 0, 0.0))
            new = (await connection.execute(opened.returning(db.rooms.c.id))).scalar_one()
            await connection.execute(insert(db.class_tables), {"room": new, "of": after.id})
            rows[link] = Stored(new, link, 0, step.room)
        read = rows[link]
        write = describe(read, step, draws)
        await connection.execute(update(db.rooms).where(db.rooms.c.id == read.id), write.room)
        for table, row in write.added.items():
            await connection.execute(insert(table), row)
        rows[link] = read._replace(revision=read.revision + 1)
    if after.erased:
        await sums.erase(connection, after.id, after.erased)
        # A class's races are never replayed, and their log does not say who sat where.
        await connection.execute(delete(db.moves).where(db.moves.c.room.in_(tables_of(after.id))))
    if after.deleted:
        await erase(connection, after.id)
    return [rows[link] for link in dict.fromkeys(link for link, *_rest in steps)]
