"""The first release's database comes up to date whole, also after a kill half way."""

import sys

import pytest
from sqlalchemy import select

from app.rooms import replay
from app.store import backups, matches, rooms, schema
from app.store.database import migrate, upgrade
from harness.server import ustolu
from tests.saved.test_saved_houses import NOTES, SAVED

KILLED_AFTER = """
import asyncio, os, signal, sys
from sqlalchemy import event
from app.store.database import Database, migrate

database = Database(sys.argv[1])

@event.listens_for(database.engine.sync_engine, "after_cursor_execute")
def die(_connection, _cursor, statement, *_rest):
    if statement.strip().startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

asyncio.run(migrate(database))
"""


async def as_released(database):
    async with database.transaction() as connection:
        for table in reversed((await backups._tables(connection)).values()):
            await connection.run_sync(table.drop)
        await connection.run_sync(upgrade, "0002")
        await backups._fill(connection, SAVED / "backup.gz")


async def everything(database):
    async with database.connect() as connection:
        tables = await backups._tables(connection)
        return {
            name: (await connection.execute(select(table).order_by(*table.primary_key))).all()
            for name, table in tables.items()
        }


@pytest.mark.both_databases
def test_every_game_that_the_first_release_finished_in_a_house_replays(on_database):
    async def story(database):
        await as_released(database)
        before = await everything(database)
        await migrate(database)
        after = await everything(database)
        assert all(after[name] == before[name] for name in ("moves", "visits"))
        assert [row[:3] for row in after["rooms"]] == [row[:3] for row in before["rooms"]]
        assert len(after[schema.matches.name]) == len(before["chronicle"]) == 24
        house = await rooms.find(database, NOTES["rooms"]["twenty-wins"]["link"].rpartition("/")[2])
        for number in range(1, 21):
            stored = await matches.find(database, house.id, number)
            *_earlier, last = replay.positions(*stored)
            assert house.room.rules.winners_of(last.state) == stored.finished.winners

    on_database(story)


@pytest.mark.parametrize("step", ["CREATE TABLE matches", "INSERT INTO matches", "UPDATE alembic"])
@pytest.mark.faults
@pytest.mark.both_databases
def test_a_migration_that_is_killed_half_way_loses_nothing(on_database, database_url, step):
    async def story(database):
        await as_released(database)
        before = await everything(database)
        assert killed() == -9
        assert await everything(database) == before
        await migrate(database)
        assert len((await everything(database))["matches"]) == 24

    def killed() -> int:
        return ustolu(database_url, step, command=[sys.executable, "-c", KILLED_AFTER]).returncode

    on_database(story)
