"""A backup never brings a second copy of a house that is here under another link."""

import pytest
from sqlalchemy import text

from app.store.database import migrate
from app.store.rescue import Rescued, rescue
from tests.saved.test_migrations import as_released
from tests.saved.test_saved_houses import HOUSES, NOTES, SAVED
from tests.web.test_owners_page import backup_of, bring_back

TOKEN = NOTES["rooms"]["twenty-wins"]["link"].rpartition("/")[2]
RELEASED = SAVED / "backup.gz"
NOTHING_NEW = Rescued(brought=0, here_already=len(HOUSES)), Rescued(brought=0, here_already=0)


async def relink(database) -> None:
    async with database.transaction() as connection:
        renamed = text("UPDATE rooms SET token = 'new' WHERE token = :old")
        assert (await connection.execute(renamed, {"old": TOKEN})).rowcount == 1


@pytest.mark.parametrize("games", [0, 1])
@pytest.mark.thorough
def test_a_house_that_was_brought_back_and_relinked_is_known(start_server, house, device, games):
    red, _blue = house(games=games, server=start_server())
    backup, moved = backup_of(red), device()
    assert 'data-brought="1"' in bring_back(moved, backup).text
    moved.http.cookies = red.http.cookies
    assert moved.visit(red.link).post("relink").status_code == 303
    assert 'data-brought="0"' in bring_back(moved, backup).text
    assert moved.http.get(red.link).status_code == 404


@pytest.mark.both_databases
def test_so_is_a_house_from_a_backup_that_is_older_than_ids(on_database):
    async def story(database):
        assert (await rescue(database, RELEASED))[0].brought == len(HOUSES)
        await relink(database)
        assert await rescue(database, RELEASED) == NOTHING_NEW

    on_database(story)


@pytest.mark.both_databases
def test_so_is_a_house_that_was_relinked_before_it_had_an_id(on_database):
    async def story(database):
        await as_released(database)
        await relink(database)
        await migrate(database)
        assert await rescue(database, RELEASED) == NOTHING_NEW

    on_database(story)
