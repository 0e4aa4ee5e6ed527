"""Houses' chronicles, and what whoever runs the server may list."""

import secrets
from typing import NamedTuple

import msgspec
from sqlalchemy import exists, select

from app.houses.house import Entry
from app.store.database import Database
from app.store.rooms import Stored, as_stored
from app.store.schema import chronicle, rooms, server, visits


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


async def foremost(database: Database, most: int) -> list[Stored]:
    """Houses that have been played in before empty ones, the last used first, and none that is
    deleted."""
    query = select(rooms).where(rooms.c.house)
    query = query.order_by(rooms.c.lasting.desc(), rooms.c.touched_at.desc())
    found = list[Stored]()
    async with database.connect() as connection:
        while len(found) < most and (rows := (await connection.execute(query.limit(most))).all()):
            found += [stored for stored in map(as_stored, rows) if not stored.room.deleted]
            query = query.where(rooms.c.id.not_in([row.id for row in rows]))
    return found[:most]


async def only_link(database: Database) -> str:
    """The link of the server's one house. Empty if it has none, or several."""
    found = await foremost(database, 2)
    return found[0].token if len(found) == 1 else ""


async def visited_since(database: Database, moment: float) -> list[str]:
    """The links of the houses that anybody has been in since then."""
    somebody = exists().where(visits.c.room == rooms.c.id, visits.c.seen_at > moment)
    async with database.connect() as connection:
        return list(await connection.scalars(select(rooms.c.token).where(rooms.c.house, somebody)))


async def owner_key(database: Database) -> str:
    """The secret in the address of the owner's page. It is made once, and then stays."""
    return await noted_once(database, "owner_key", secrets.token_hex(16))


async def noted_once(database: Database, name: str, first: str) -> str:
    """What is noted under that name, which is `first` if nothing was."""
    if value := await recall(database, name):
        return value
    new = database.insert(server).values(name=name, value=first)
    async with database.transaction() as connection:
        await connection.execute(new.on_conflict_do_nothing())
    return await noted_once(database, name, first)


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
