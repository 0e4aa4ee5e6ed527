"""Finished matches, each with its own stretches of its room's log."""

from typing import NamedTuple

import msgspec
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.rooms.changes import Finished
from app.rooms.people import Who
from app.rooms.replay import Logged
from app.store.database import Database
from app.store.schema import matches, moves


class StoredMatch(NamedTuple):
    finished: Finished
    log: list[Logged]


class _People(msgspec.Struct):
    people: dict[str, Who]


async def find(database: Database, room: int, number: int | None = None) -> StoredMatch | None:
    """By its number in a house's chronicle, or else the room's latest."""
    query = select(matches).where(matches.c.room == room).order_by(matches.c.revision.desc())
    if number is not None:
        query = query.where(matches.c.number == number)
    async with database.snapshot() as connection:
        row = (await connection.execute(query.limit(1))).first()
        if row is None:
            return None
        log = await _log(connection, room, row.revision)
    return StoredMatch(msgspec.json.decode(row.finished, type=Finished), log)


async def names_in(database: Database, room: int) -> dict[int, str]:
    """By person, the last name that the room's matches have for them. Unlike the chronicle, they
    also name whoever left before the end."""
    query = select(matches.c.finished).where(matches.c.room == room).order_by(matches.c.revision)
    async with database.connect() as connection:
        texts = await connection.scalars(query)
    people = (msgspec.json.decode(text, type=_People).people for text in texts)
    return {who.id: who.name for each in people for who in each.values() if who.name}


async def _log(connection: AsyncConnection, room: int, last: int) -> list[Logged]:
    """The log of the game that ended at revision `last`. It is read backwards, because other games
    may lie between a `resume` and its `shelve`."""
    here, log = moves.c.room == room, list[Logged]()
    newest = select(func.max(moves.c.revision)).where(here, moves.c.seat.is_(None))
    stretch = select(moves.c.seat, moves.c.action, moves.c.draws, moves.c.version)
    stretch = stretch.where(here).order_by(moves.c.revision)
    while first := await connection.scalar(newest.where(moves.c.revision <= last)):
        rows = await connection.execute(stretch.where(moves.c.revision.between(first, last)))
        log[:0] = [Logged(r.seat, r.action, msgspec.json.decode(r.draws), r.version) for r in rows]
        verb, _, number = log[0].action.partition(" ")[0].partition(":")
        if verb != "resume":
            break
        shelved = newest.where(moves.c.revision < first, moves.c.action == f"shelve:{number}")
        last = (await connection.scalar(shelved) or 0) - 1
    return log
