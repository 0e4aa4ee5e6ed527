"""Bringing houses back from a backup while games go on. It only adds, so it can lose nothing."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from typing import Any, NamedTuple

from sqlalchemy import Table, insert, select

from app.store import backups, documents, houses
from app.store.address.sqlite import address_of
from app.store.database import Database
from app.store.rooms import find
from app.store.schema import metadata, rooms

_OF_A_ROOM = [table for table in metadata.sorted_tables if "room" in table.c]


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
            return await _copy_houses(old, database)
        finally:
            await old.close()


async def _copy_houses(old: Database, database: Database) -> Rescued:
    is_our_own = await houses.recall(old, "owner_key") == await houses.owner_key(database)
    async with database.connect() as connection:
        ours = (
            await connection.execute(select(rooms.c.id, rooms.c.token).where(rooms.c.house))
        ).all()
    tokens = {row.token for row in ours}
    by_id = {row.id: row.token for row in ours if is_our_own}
    brought = here_already = 0
    async with old.connect() as connection:
        async for page in backups.pages(connection, rooms, rooms.c.house):
            for row in page:
                if row["token"] in tokens or (
                    row["id"] in by_id and await _is_relinked(old, row, database, by_id[row["id"]])
                ):
                    here_already += 1
                elif not documents.load(row["document"]).deleted:
                    brought += await _copy(old, row, database)
    return Rescued(brought, here_already)


async def _is_relinked(old: Database, row: dict[str, Any], database: Database, token: str) -> bool:
    """Whether our house with this row's id is the same one, whose old link has to stay dead.
    The id alone does not say so: after a restore, later ids are given out again."""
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
        # Touched now, or the next sweep would take a house with no finished game.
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
