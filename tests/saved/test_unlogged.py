"""An upgrade marks the stored games that came in a file, which cannot be watched again."""

import pytest
from sqlalchemy import text

from app.store import houses, rooms
from app.store.database import migrate
from tests.saved.test_migrations import as_released
from tests.saved.test_saved_houses import NOTES

OF_THE_ROOM = "room = (SELECT id FROM rooms WHERE token = :token)"


async def upgraded(database, name: str, lacks: str):
    """As if the moves that meet the condition had been made on another server."""
    token = NOTES["rooms"][name]["link"].rpartition("/")[2]
    await as_released(database)
    async with database.transaction() as connection:
        forget = text(f"DELETE FROM moves WHERE {OF_THE_ROOM} AND {lacks}")
        await connection.execute(forget, {"token": token})
    await migrate(database)
    stored = await rooms.find(database, token)
    return stored.room, await houses.chronicle_of(database, stored.id, 1, 100)


def up_to(which: str, action: str) -> str:
    found = f"SELECT {which}(revision) FROM moves WHERE {OF_THE_ROOM} AND action LIKE '{action}'"
    return f"revision <= ({found})"


@pytest.mark.parametrize(
    ("lacks", "marked"),
    [("1 = 0", 0), (up_to("min", "start %"), 1), (up_to("max", "start %"), 20), ("1 = 1", 20)],
    ids=["nothing", "the first start", "every start", "every move"],
)
@pytest.mark.both_databases
def test_finished_games_are_marked_where_the_log_lacks_their_start(on_database, lacks, marked):
    async def story(database):
        room, entries = await upgraded(database, "twenty-wins", lacks)
        assert [entry.unlogged for entry in entries] == [True] * marked + [False] * (20 - marked)
        assert list(room.kind.latest) == entries[-3:]

    on_database(story)


@pytest.mark.parametrize(
    ("lacks", "marked"),
    [("1 = 0", [False, False]), (up_to("min", "shelve:%"), [True, False])],
    ids=["nothing", "the first"],
)
@pytest.mark.both_databases
def test_so_are_games_that_were_set_aside(on_database, lacks, marked):
    async def story(database):
        room, _entries = await upgraded(database, "set-aside", lacks)
        assert [shelved.match.unlogged for shelved in room.kind.shelved] == marked

    on_database(story)


@pytest.mark.parametrize(("lacks", "marked"), [("1 = 0", False), ("seat IS NULL", True)])
@pytest.mark.both_databases
def test_so_is_the_game_on_the_table(on_database, lacks, marked):
    async def story(database):
        room, _entries = await upgraded(database, "ceremony", lacks)
        assert room.match.unlogged is marked

    on_database(story)
