"""Reading a class with its tables, and changing them all in one transaction."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.classes.document import Class
from app.classes.roster import (
    ClassErased,
    NameTapped,
    PupilErased,
    Roster,
    TableChanged,
    TapTakenBack,
)
from app.rooms.people import ONLOOKER, Device
from app.rooms.refusals import Reason, RefusalError
from app.store import documents, news, sums, visits
from app.store import schema as db
from app.store.database import Database, drop_old_pages
from app.store.rooms import Stored, as_stored, is_token, room_row
from app.store.writes import describe

Which = ColumnElement[bool]
_CLASSES = select(db.rooms).join(db.classes)


class Listed(NamedTuple):
    id: int
    key: str
    class_: Class
    touched_at: float


def by_key(key: str) -> Which:
    return db.rooms.c.token == (key if is_token(key) else "")


def by_entrance(entrance: str) -> Which:
    return db.classes.c.entrance == (entrance if is_token(entrance) else "")


def by_id(class_id: int) -> Which:
    return db.rooms.c.id == class_id


def visited_by(device: Device) -> Which:
    return db.rooms.c.id.in_(select(db.visits.c.room).where(db.visits.c.device == device))


async def listed(database: Database, *which: Which) -> list[Listed]:
    """The classes without their tables, the last used first."""
    async with database.connect() as connection:
        rows = await connection.execute(
            _CLASSES.where(*which).order_by(db.rooms.c.touched_at.desc())
        )
    return [Listed(r.id, r.token, documents.load_class(r.document), r.touched_at) for r in rows]


async def create(database: Database, class_: Class, key: str) -> None:
    """A class that has this key already stays as it is."""
    async with database.transaction() as connection:
        if new := await add(database, connection, class_, key):
            seen = [{"room": new, "device": d, "seen_at": time.time()} for d in class_.teachers]
            await connection.execute(insert(db.visits), seen)


async def add(
    database: Database, connection: AsyncConnection, class_: Class, key: str
) -> int | None:
    """Gives the new row's id, unless the key is taken."""
    row = database.insert(db.rooms).values(_row(class_, key) | {"revision": 0})
    new: int | None = await connection.scalar(
        row.on_conflict_do_nothing(index_elements=["token"]).returning(db.rooms.c.id)
    )
    if new:
        await connection.execute(insert(db.classes), {"room": new, "entrance": class_.entrance})
    return new


async def read(database: Database, which: Which) -> Roster:
    async with database.snapshot() as connection:
        return (await _read(connection, which, lock=False))[0]


async def change(
    database: Database,
    which: Which,
    decide: Callable[[Roster], Roster],
    seen: tuple[Device, float] | None,
) -> tuple[Roster, list[int]]:
    """Changes a class in one transaction. Gives the new class, and the ids of the tables that were
    written. A move that is under way is committed before this, or decided again after it. The
    device in `seen` is noted as present in the same transaction."""
    refused = None
    async with database.transaction() as connection:
        before, tables = await _read(connection, which, lock=True)
        try:
            after = decide(before)
        except RefusalError as refusal:
            # An exception inside the transaction would discard its connection.
            refused = refusal
        else:
            written = await _write(connection, before, after, tables)
            if seen:
                await visits.renew_in(database, connection, [(after.key, *seen)])
            for table in written:
                await news.announce(database, connection, table.id, table.revision)
    if refused:
        raise refused
    if after.has(PupilErased, ClassErased):
        await drop_old_pages(database)
    return after, [table.id for table in written]


async def erase(connection: AsyncConnection, class_id: int) -> None:
    """With every table that it has had, and all their moves."""
    await connection.execute(delete(db.rooms).where(db.rooms.c.id.in_(tables_of(class_id))))
    await connection.execute(delete(db.rooms).where(db.rooms.c.id == class_id))


def tables_of(class_id: object) -> Select[int]:
    return select(db.class_tables.c.room).where(db.class_tables.c.of == class_id)


def _row(class_: Class, key: str) -> dict[str, Any]:
    return {
        "token": key,
        "document": documents.dump_class(class_),
        "touched_at": time.time(),
        "house": False,
        "lasting": True,
        "code": class_.code,
    }


async def _read(
    connection: AsyncConnection, which: Which, *, lock: bool
) -> tuple[Roster, dict[str, Stored]]:
    """Rows are locked in the order of their ids, as a batch of moves locks them. The lock is weak
    enough for a move to add its answer to the class's records meanwhile."""

    def rows(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
        query = query.order_by(db.rooms.c.id)
        return query.with_for_update(key_share=True, of=db.rooms) if lock else query

    own = (await connection.execute(rows(_CLASSES.where(which)))).first()
    if own is None:
        raise RefusalError(Reason.NO_SUCH_CLASS)
    class_ = documents.load_class(own.document)
    links = {pupil.table for pupil in class_.pupils if pupil.table}
    at_play = rows(select(db.rooms).where(db.rooms.c.token.in_(links)))
    found = (await connection.execute(at_play)).all() if links else []
    tables = {row.token: as_stored(row) for row in found}
    tablets = {pupil.tablet or pupil.ended_on or ONLOOKER for pupil in class_.pupils}
    leases = await connection.execute(
        select(db.visits.c.device, func.max(db.visits.c.seen_at))
        .where((db.visits.c.room == own.id) | db.visits.c.room.in_(tables_of(own.id)))
        .where(db.visits.c.device.in_({ONLOOKER, *tablets}))
        .group_by(db.visits.c.device)
    )
    roster = Roster(
        own.id,
        own.token,
        class_,
        tables={link: table.room for link, table in tables.items()},
        seen={row.device: row[1] for row in leases},
        moved={row.token: row.touched_at for row in found},
    )
    return roster, tables


async def _write(
    connection: AsyncConnection, before: Roster, after: Roster, tables: dict[str, Stored]
) -> list[Stored]:
    if after != before:
        row = _row(after.class_, after.key) | {"revision": db.rooms.c.revision + 1}
        await connection.execute(update(db.rooms).where(by_id(after.id)).values(row))
    written = {}
    for effect in after.effects:
        match effect:
            case TableChanged(link):
                stored = await _write_table(connection, after.id, tables.get(link), effect)
                tables[link] = written[link] = stored
            case NameTapped(pupil):
                await sums.note_as_it_stands(connection, after.id, pupil)
            case TapTakenBack(pupil):
                await sums.put_back(connection, after.id, pupil)
            case PupilErased(pupil):
                await sums.erase(connection, after.id, pupil)
                # A class's races are never replayed, and their log does not say who sat where.
                logs = db.moves.c.room.in_(tables_of(after.id))
                await connection.execute(delete(db.moves).where(logs))
            case ClassErased():
                await erase(connection, after.id)
    return list(written.values())


async def _write_table(
    connection: AsyncConnection, class_id: int, read: Stored | None, changed: TableChanged
) -> Stored:
    link, change, draws = changed
    if read is None:
        opened = insert(db.rooms).values(room_row(change.room, link, 0, 0.0))
        new = (await connection.execute(opened.returning(db.rooms.c.id))).scalar_one()
        await connection.execute(insert(db.class_tables), {"room": new, "of": class_id})
        read = Stored(new, link, 0, change.room)
    write = describe(read, change, draws)
    await connection.execute(update(db.rooms).where(by_id(read.id)), write.room)
    for table, row in write.added.items():
        await connection.execute(insert(table), row)
    return read._replace(revision=read.revision + 1)
