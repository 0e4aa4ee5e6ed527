"""When each device was last seen in each room: the lease behind presence, and the home page."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql import bindparam

from app.rooms.people import Device
from app.store import news
from app.store.database import Database
from app.store.rooms import IS_A_CLASS, Stored, as_stored
from app.store.schema import class_tables, rooms, visits

LISTED_ROOMS = 30
FURTHEST_AHEAD = 15.0
"""Seconds by which servers' clocks may differ. A later lease is from before the clock went back."""
_IDS_IN_A_QUERY = 5000


class Visit(NamedTuple):
    room: int
    device: Device
    seen_at: float


async def renew(
    database: Database, seen: Sequence[tuple[str, Device, float]], *, arrival_in: int | None = None
) -> None:
    """Stores sightings, each a link, a device and a time. A stored time only moves forward, unless
    the clock has gone back. A sighting under a replaced link is ignored."""
    if not seen:
        return
    async with database.transaction() as connection:
        await renew_in(database, connection, seen)
        if arrival_in:
            await news.announce(database, connection, arrival_in, None)


async def renew_in(
    database: Database, connection: AsyncConnection, seen: Sequence[tuple[str, Device, float]]
) -> None:
    values = select(
        rooms.c.id,
        bindparam("device", type_=visits.c.device.type),
        bindparam("seen_at", type_=visits.c.seen_at.type),
    ).where(rooms.c.token == bindparam("token"))
    # Waits for a link that is being replaced just now, and holds no move up.
    values = values.with_for_update(read=True, key_share=True)
    new = database.insert(visits).from_select(Visit._fields, values)
    statement = new.on_conflict_do_update(
        index_elements=["room", "device"],
        set_={"seen_at": new.excluded.seen_at},
        where=(visits.c.seen_at < new.excluded.seen_at)
        | (visits.c.seen_at > time.time() + FURTHEST_AHEAD),
    )
    # In one order, so that two workers' batches cannot deadlock.
    await connection.execute(
        statement,
        [{"token": token, "device": device, "seen_at": at} for token, device, at in sorted(seen)],
    )


async def since(database: Database, room_ids: Collection[int], moment: float) -> list[Visit]:
    ids, found = list(room_ids), list[Visit]()
    async with database.connect() as connection:
        for first in range(0, len(ids), _IDS_IN_A_QUERY):
            some = ids[first : first + _IDS_IN_A_QUERY]
            query = select(visits).where(visits.c.room.in_(some), visits.c.seen_at > moment)
            found += map(Visit._make, await connection.execute(query))
    return found


async def rooms_of(database: Database, device: Device) -> list[Stored]:
    """Houses that have been played in, and then the rest; the latest first."""
    query = (
        select(rooms)
        .join(visits)
        .where(visits.c.device == device, ~IS_A_CLASS)
        .where(~exists().where(class_tables.c.room == rooms.c.id))
        .order_by(rooms.c.lasting.desc(), visits.c.seen_at.desc())
        .limit(LISTED_ROOMS)
    )
    async with database.connect() as connection:
        return [as_stored(row) for row in await connection.execute(query)]


async def link_for(database: Database, code: str, moment: float) -> str | None:
    """The link of the room with this code, if just one such room has been visited since
    `moment`."""
    somebody = exists().where(visits.c.room == rooms.c.id, visits.c.seen_at > moment)
    query = select(rooms.c.token).where(rooms.c.code == code, somebody).limit(2)
    async with database.connect() as connection:
        tokens: Sequence[str] = (await connection.scalars(query)).all()
    return tokens[0] if len(tokens) == 1 else None
