"""Bringing houses and classes back from a backup. It only adds, so games can go on meanwhile."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import NamedTuple

from sqlalchemy import Table, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.classes import lessons
from app.houses.house import House, house_of
from app.store import backups, classes, documents, houses, schema
from app.store.address import address_of
from app.store.database import Database
from app.store.rooms import find
from app.store.schema import metadata, rooms
from app.store.writes import Row

_OF_A_ROOM = [t for t in metadata.sorted_tables if "room" in t.c and t is not schema.classes]
_FIRST_WITH_IDS = "0006"
"""The schema in which houses got their ids."""


class Rescued(NamedTuple):
    brought: int
    here_already: int


async def rescue(database: Database, backup: Path) -> tuple[Rescued, Rescued]:
    """Adds the houses and the classes that the database lacks, and gives the counts of each. The
    backup is first restored into a throwaway database, which checks and migrates it."""
    with TemporaryDirectory(prefix="ustolu-") as folder:
        old = Database(address_of(Path(folder, "backup.sqlite")))
        try:
            await backups.restore(old, backup, overwrite=False)
            had_ids = await asyncio.to_thread(backups.check, backup) >= _FIRST_WITH_IDS
            of_houses = await _copy_houses(old, database, had_ids=had_ids)
            return of_houses, await _copy_classes(old, database)
        finally:
            await old.close()


async def _copy_houses(old: Database, database: Database, *, had_ids: bool) -> Rescued:
    """A house is known by its id, and by its link."""
    is_our_own = await houses.recall(old, "owner_key") == await houses.owner_key(database)
    links, ids = dict[int, str](), set[str]()
    async with database.connect() as connection:
        async for page in backups.pages(connection, rooms, rooms.c.house):
            links |= {row["id"]: row["token"] for row in page}
            ids |= {_house(row).id for row in page}
    tokens, by_row = set(links.values()), links if is_our_own and not had_ids else {}
    brought = here_already = 0
    async with old.connect() as connection:
        async for page in backups.pages(connection, rooms, rooms.c.house):
            for row in page:
                house, link = _house(row), by_row.get(row["id"])
                known = house.id in ids or row["token"] in tokens
                if known or (link and await _is_relinked(old, row, database, link)):
                    here_already += 1
                elif not house.deleted:
                    brought += await _copy(old, row, database)
    return Rescued(brought, here_already)


async def _copy_classes(old: Database, database: Database) -> Rescued:
    """A class is known by its pupils' link. It comes back between lessons, with no tables."""
    brought = here_already = 0
    for each in await classes.listed(old):
        if await classes.listed(database, classes.by_entrance(each.class_.entrance)):
            here_already += 1
            continue
        class_ = lessons.stop(await classes.read(old, classes.by_id(each.id))).class_
        parts = await _parts(old, each.id)
        async with database.transaction() as connection:
            if new_id := await classes.add(database, connection, class_, each.key):
                await _add_parts(connection, new_id, parts)
                brought += 1
    return Rescued(brought, here_already)


def _house(row: Row) -> House:
    return house_of(documents.load(row["document"]))


async def _is_relinked(old: Database, row: Row, database: Database, token: str) -> bool:
    """For a backup from before houses had ids: whether the house in the same row of our database is
    this one, with a new link. The row's number is not enough, because a restore gives numbers out
    again."""
    if theirs := await houses.chronicle_of(old, row["id"], 1, 1):
        ours = await houses.chronicle_of(database, row["id"], 1, 1)
        return [entry.at for entry in ours] == [theirs[0].at]
    stored = await find(database, token)
    return stored is None or stored.room.shut_out is not None


async def _copy(old: Database, room: Row, database: Database) -> bool:
    parts = await _parts(old, room.pop("id"))
    new = database.insert(rooms).on_conflict_do_nothing(index_elements=["token"])
    async with database.transaction() as connection:
        # Touched now, or the next sweep would take a house where nobody has played.
        new_id = await connection.scalar(new.returning(rooms.c.id), room | {"touched_at": time()})
        if new_id:
            await _add_parts(connection, new_id, parts)
    return bool(new_id)


async def _parts(database: Database, room: int) -> dict[Table, list[Row]]:
    async with database.connect() as connection:
        return {
            table: [
                row
                async for page in backups.pages(connection, table, table.c.room == room)
                for row in page
            ]
            for table in _OF_A_ROOM
        }


async def _add_parts(connection: AsyncConnection, room: int, parts: dict[Table, list[Row]]) -> None:
    for table, rows in parts.items():
        for first in range(0, len(rows), backups.ROWS_AT_A_TIME):
            some = rows[first : first + backups.ROWS_AT_A_TIME]
            await connection.execute(insert(table), [row | {"room": room} for row in some])
