"""Forgetting rooms that nobody has used for a month."""

from sqlalchemy import delete, exists, select

from app.store.database import Database
from app.store.tables import rooms, visits

IDLE_DAYS = 30
_AT_A_TIME = 100


async def sweep(database: Database, now: float) -> None:
    """Single rooms, houses with no finished game, and deleted houses. Their logs go with them."""
    horizon = now - IDLE_DAYS * 24 * 3600
    visited = exists().where(visits.c.room == rooms.c.id, visits.c.seen_at > horizon)
    idle = ~rooms.c.lasting & (rooms.c.touched_at < horizon) & ~visited
    while True:
        async with database.connect() as connection:
            ids = (await connection.scalars(select(rooms.c.id).where(idle).limit(_AT_A_TIME))).all()
        if not ids:
            return
        async with database.transaction() as connection:
            # Asked again, because somebody may have come back just now.
            await connection.execute(delete(rooms).where(rooms.c.id.in_(ids), idle))
