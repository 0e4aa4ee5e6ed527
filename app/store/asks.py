"""Devices that know no house, and ask to be led to one. They are rows of the `server` table, so
that every worker sees them."""

import secrets
import time

import msgspec
from sqlalchemy import delete, select, update

from app.rooms.people import Device
from app.store.database import Database
from app.store.schema import server

LASTS = 5 * 60.0
PICTURES = ("teddy", "rocket", "balloon", "train", "umbrella", "guitar", "ice-cream", "dinosaur")
"""No two devices wait with the same picture, so no more than this many wait at once."""
_ROW = "ask "


class Ask(msgspec.Struct, frozen=True):
    id: str
    device: Device
    picture: str
    until: float
    table: str
    """The link of the house whose table is asked, if one is."""
    given: str = ""
    """The link that the owner's page has given it."""


async def add(database: Database, device: Device, table: str) -> Ask | None:
    """None if every picture is taken."""
    for picture in secrets.SystemRandom().sample(PICTURES, len(PICTURES)):
        ask = Ask(secrets.token_hex(8), device, picture, time.time() + LASTS, table)
        new = database.insert(server).values(name=_ROW + picture, value=_as_text(ask))
        async with database.transaction() as connection:
            if await connection.scalar(new.on_conflict_do_nothing().returning(server.c.name)):
                return ask
    return None


async def current(database: Database) -> list[Ask]:
    """The oldest first. Those whose time is over are removed."""
    query = select(server.c.value).where(server.c.name.in_([_ROW + each for each in PICTURES]))
    async with database.connect() as connection:
        stored = [msgspec.json.decode(text, type=Ask) for text in await connection.scalars(query)]
    # One that ends too far ahead was made before the clock went back.
    over = [ask for ask in stored if not 0 < ask.until - time.time() < 2 * LASTS]
    for ask in over:
        await remove(database, ask)
    return sorted(set(stored) - set(over), key=lambda ask: ask.until)


async def give(database: Database, ask: Ask, link: str) -> None:
    given = _as_text(msgspec.structs.replace(ask, given=link))
    async with database.transaction() as connection:
        await connection.execute(
            update(server).where(server.c.value == _as_text(ask)).values(value=given)
        )


async def remove(database: Database, ask: Ask) -> None:
    async with database.transaction() as connection:
        await connection.execute(delete(server).where(server.c.value == _as_text(ask)))


def _as_text(ask: Ask) -> str:
    return msgspec.json.encode(ask).decode()
