"""The one conditional write of a change: the room's document, with its log row."""

import time
from collections.abc import Sequence

from sqlalchemy import insert, update

from app.rooms.room import Change
from app.store import documents
from app.store.database import Database
from app.store.rooms import Stored
from app.store.tables import moves, rooms


async def commit(database: Database, read: Stored, change: Change, draws: Sequence[int]) -> bool:
    """False, and nothing written, if somebody else has written the room since it was read."""
    revision = read.revision + 1
    async with database.transaction() as connection:
        written = await connection.execute(
            update(rooms)
            .where(rooms.c.id == read.id, rooms.c.revision == read.revision)
            .values(revision=revision, document=documents.dump(change.room), touched_at=time.time())
        )
        if written.rowcount and change.move:
            row = {
                "room": read.id,
                "revision": revision,
                "version": change.room.version,
                "seat": change.move.seat,
                "action": change.move.action,
                "draws": documents.as_text(draws),
                "events": documents.as_text(change.move.events),
            }
            await connection.execute(insert(moves), row)
    return bool(written.rowcount)
