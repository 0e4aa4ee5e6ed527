"""Creating and reading rooms."""

import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, exists, insert, select

from app.games.chance import Chance
from app.houses import upkeep
from app.houses.house import Entry, House
from app.learning.record import Record
from app.rooms import ages
from app.rooms.room import Room
from app.store import documents, sums
from app.store.database import Database
from app.store.schema import chronicle, classes, rooms, visits

TOKEN_BYTES = 16
REMEMBERED_MOVES = 16
"""How far behind a device may fall and still be shown every event."""

IS_A_CLASS = exists().where(classes.c.room == rooms.c.id)
"""A class has a row among the rooms, as its records, visits and code hang from one."""
_BY_TOKEN = select(rooms).where(rooms.c.token == bindparam("token"), ~IS_A_CLASS)


class Stored(NamedTuple):
    id: int
    token: str
    revision: int
    room: Room


def as_stored(row: Row[Any]) -> Stored:
    return Stored(
        row.id, row.token, row.revision, ages.as_of(documents.load(row.document), time.time())
    )


def room_row(room: Room, token: str, revision: int, now: float) -> dict[str, Any]:
    """Every column but the id."""
    return {
        "token": token,
        "revision": revision,
        "document": documents.dump(room),
        "touched_at": now,
        "house": isinstance(room.kind, House),
        "lasting": room.kind.lasts(room),
        "code": room.code,
    }


def chronicle_row(room: int, entry: Entry) -> dict[str, Any]:
    return {"room": room, "number": entry.number, "entry": documents.as_text(entry)}


def new_token() -> str:
    # Hexadecimal, because chat apps cut a link short at a closing dash or underscore.
    return secrets.token_hex(TOKEN_BYTES)


async def create(
    database: Database,
    room: Room,
    entries: Sequence[Entry] = (),
    *,
    seen: bool = True,
    token: str | None = None,
    records: Mapping[int, Record] | None = None,
) -> str:
    """Unless its host has not been `seen`, they are in the room at once. A room that has the
    `token` already stays as it is, and nothing is made."""
    token, now = token or new_token(), time.time()
    row = room_row(upkeep.with_secrets(room, Chance(secrets.randbelow)), token, 0, now)
    new = database.insert(rooms).on_conflict_do_nothing(index_elements=["token"])
    async with database.transaction() as connection:
        room_id = await connection.scalar(new.returning(rooms.c.id), row)
        if room_id is None:
            return token
        visit = {"room": room_id, "device": room.hosts[0].device, "seen_at": now if seen else 0}
        await connection.execute(insert(visits), visit)
        if entries:
            await connection.execute(
                insert(chronicle), [chronicle_row(room_id, e) for e in entries]
            )
        await sums.add_records(connection, room_id, records or {})
    return token


def is_token(text: str) -> bool:
    return text.isascii() and text.isalnum()


async def find(database: Database, token: str) -> Stored | None:
    if not is_token(token):
        return None
    async with database.connect() as connection:
        row = (await connection.execute(_BY_TOKEN, {"token": token})).first()
    return as_stored(row) if row else None


async def ping(database: Database) -> None:
    """Raises unless the database answers."""
    async with database.connect() as connection:
        await connection.execute(select(rooms.c.id).limit(1))
