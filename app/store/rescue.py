"""Bringing houses back from a backup while games go on. It only adds, so it can lose nothing."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import Any, NamedTuple

from sqlalchemy import Table, insert

from app.houses.house import House
from app.store import backups, documents, houses
from app.store.address.sqlite import address_of
from app.store.database import Database
from app.store.rooms import find
from app.store.schema import metadata, rooms

_OF_A_ROOM = [table for table in metadata.sorted_tables if "room" in table.c]
_FIRST_WITH_IDS = "0006"
"""The schema in which houses got their ids."""


class Rescued(NamedTuple):
    brought: int
    here_already: int


async def rescue(database: Database, backup: Path) -> Rescued:
    """Each house that the database lacks, with its link, its people's devices and its log. A
    restore into a throwaway database checks the backup, and migrates it to this release."""
    with TemporaryDirectory(prefix="ustolu-") as folder:
        old = Database(address_of(Path(folder, "backup.sqlite")))
        try:
            await backups.restore(old, backup, overwrite=False)
            had_ids = await backups.checked(backup) >= _FIRST_WITH_IDS
            return await _copy_houses(old, database, had_ids=had_ids)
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


def _house(row: dict[str, Any]) -> House:
    house = documents.load(row["document"]).house
    assert house
    return house


async def _is_relinked(old: Database, row: dict[str, Any], database: Database, token: str) -> bool:
    """Whether our house in the same row is the same one, whose old link has to stay dead. The
    upgrade made ids from links, so a house that was relinked before it has another id in a backup.
    The row's number alone does not say so: after a restore, later numbers are given out again."""
    if theirs := await houses.chronicle_of(old, row["id"], 1, 1):
        ours = await houses.chronicle_of(database, row["id"], 1, 1)
        return [entry.at for entry in ours] == [theirs[0].at]
    stored = await find(database, token)
    return stored is None or stored.room.shut_out is not None


async def _copy(old: Database, room: dict[str, Any], database: Database) -> bool:
    old_id = room.pop("id")
    parts = {table: await _rows(old, table, old_id) for table in _OF_A_ROOM}
    new = database.insert(rooms).on_conflict_do_nothing(index_elements=["token"])
    async with database.transaction() as connection:
        # Touched now, or the next sweep would take a house where nobody has played.
        new_id = await connection.scalar(new.returning(rooms.c.id), room | {"touched_at": time()})
        if new_id is None:
            return False
        for table, rows in parts.items():
            for first in range(0, len(rows), backups.ROWS_AT_A_TIME):
                some = rows[first : first + backups.ROWS_AT_A_TIME]
                await connection.execute(insert(table), [row | {"room": new_id} for row in some])
    return True


async def _rows(database: Database, table: Table, room: int) -> list[dict[str, Any]]:
    async with database.connect() as connection:
        pages = backups.pages(connection, table, table.c.room == room)
        return [row async for page in pages for row in page]
