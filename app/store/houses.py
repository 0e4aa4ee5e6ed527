"""Houses' chronicles, and what whoever runs the server may list."""

import secrets
from typing import NamedTuple

import msgspec
from sqlalchemy import select

from app.houses.house import Entry
from app.store.database import Database
from app.store.rooms import Stored, as_stored
from app.store.schema import chronicle, rooms, server


class Listed(NamedTuple):
    stored: Stored
    touched_at: float


async def chronicle_of(database: Database, room: int, first: int, last: int) -> list[Entry]:
    query = (
        select(chronicle.c.entry)
        .where(chronicle.c.room == room, chronicle.c.number.between(first, last))
        .order_by(chronicle.c.number)
    )
    async with database.connect() as connection:
        return [msgspec.json.decode(text, type=Entry) for text in await connection.scalars(query)]


async def all_houses(database: Database) -> list[Listed]:
    """The last played first."""
    query = select(rooms).where(rooms.c.house).order_by(rooms.c.touched_at.desc())
    async with database.connect() as connection:
        return [Listed(as_stored(row), row.touched_at) for row in await connection.execute(query)]


async def owner_key(database: Database) -> str:
    """The secret in the address of the owner's page. It is made once, and then stays."""
    if key := await recall(database, "owner_key"):
        return key
    new = database.insert(server).values(name="owner_key", value=secrets.token_hex(16))
    async with database.transaction() as connection:
        await connection.execute(new.on_conflict_do_nothing())
    return await owner_key(database)


async def note(database: Database, name: str, value: str) -> None:
    new = database.insert(server).values(name=name, value=value)
    async with database.transaction() as connection:
        await connection.execute(
            new.on_conflict_do_update(index_elements=["name"], set_={"value": value})
        )


async def recall(database: Database, name: str) -> str | None:
    async with database.connect() as connection:
        value: str | None = await connection.scalar(
            select(server.c.value).where(server.c.name == name)
        )
    return value
