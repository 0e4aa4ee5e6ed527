"""When each device was last seen in each room: the lease behind presence, and the home page."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql import bindparam

from app.rooms.room import Device
from app.store import documents
from app.store.database import Database
from app.store.rooms import Stored
from app.store.tables import rooms, visits

LISTED_ROOMS = 30
_IDS_IN_A_QUERY = 5000


class Visit(NamedTuple):
    room: int
    device: Device
    seen_at: float


async def renew(database: Database, seen: Sequence[Visit]) -> None:
    """Leases only grow, and a room that has gone gets none."""
    if not seen:
        return
    values = select(
        rooms.c.id,
        bindparam("device", type_=visits.c.device.type),
        bindparam("seen_at", type_=visits.c.seen_at.type),
    ).where(rooms.c.id == bindparam("room"))
    dialect = sqlite if database.on_sqlite else postgresql
    new = dialect.insert(visits).from_select(Visit._fields, values)
    statement = new.on_conflict_do_update(
        index_elements=["room", "device"],
        set_={"seen_at": new.excluded.seen_at},
        where=visits.c.seen_at < new.excluded.seen_at,
    )
    async with database.transaction() as connection:
        # In one order, so that two workers' batches cannot deadlock.
        await connection.execute(statement, [visit._asdict() for visit in sorted(seen)])


async def since(database: Database, room_ids: Collection[int], moment: float) -> list[Visit]:
    ids, found = list(room_ids), list[Visit]()
    async with database.connect() as connection:
        for first in range(0, len(ids), _IDS_IN_A_QUERY):
            some = ids[first : first + _IDS_IN_A_QUERY]
            query = select(visits).where(visits.c.room.in_(some), visits.c.seen_at > moment)
            found += map(Visit._make, await connection.execute(query))
    return found


async def rooms_of(database: Database, device: Device) -> list[Stored]:
    """The latest first."""
    query = (
        select(rooms.c.id, rooms.c.token, rooms.c.revision, rooms.c.document)
        .join(visits)
        .where(visits.c.device == device)
        .order_by(visits.c.seen_at.desc())
        .limit(LISTED_ROOMS)
    )
    async with database.connect() as connection:
        rows = (await connection.execute(query)).all()
    return [Stored(row.id, row.token, row.revision, documents.load(row.document)) for row in rows]
