"""The one conditional write of a change: the room's document, with its log and chronicle rows."""

import time
from collections.abc import Sequence

from sqlalchemy import delete, insert, update

from app.rooms.room import Change
from app.store import documents, news
from app.store.database import Database
from app.store.rooms import Stored, chronicle_row, is_lasting
from app.store.tables import chronicle, moves, rooms, visits


async def commit(database: Database, read: Stored, change: Change, draws: Sequence[int]) -> bool:
    """False, and nothing written, if somebody else has written the room since it was read."""
    room, revision = change.room, read.revision + 1
    async with database.transaction() as connection:
        written = await connection.execute(
            update(rooms)
            .where(rooms.c.id == read.id, rooms.c.revision == read.revision)
            .values(
                revision=revision,
                token=change.token or read.token,
                document=documents.dump(room),
                touched_at=time.time(),
                code=room.code,
                lasting=is_lasting(room),
            )
        )
        if not written.rowcount:
            return False
        if change.move:
            row = {
                "room": read.id,
                "revision": revision,
                "version": room.version,
                "seat": change.move.seat,
                "action": change.move.action,
                "draws": documents.as_text(draws),
                "events": documents.as_text(change.move.events),
            }
            await connection.execute(insert(moves), row)
        if change.entry:
            await connection.execute(insert(chronicle), chronicle_row(read.id, change.entry))
        if change.token:
            # Or the home page would hand the new link to whoever had the old one.
            others = (visits.c.room == read.id) & (visits.c.device != room.host)
            await connection.execute(delete(visits).where(others))
        await news.announce(database, connection, read.id, revision)
    return True
