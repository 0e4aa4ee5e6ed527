"""A write lands on the room that was read, or nowhere."""

import asyncio

import pytest
from msgspec.structs import replace
from sqlalchemy import delete, select, update

from app.live.rooms import LiveRooms
from app.rooms import arrivals
from app.rooms.changes import Change, Move, Relinked
from app.store import rooms, schema
from app.store.catching_up import Reader
from app.store.commit import Committer


async def new_room(database, host):
    token = await rooms.create(database, arrivals.open_room("raz-dva", host, host))
    return await rooms.find(database, token)


async def in_place_of(database, old):
    """Another family's room under the same id, as after a restore."""
    new = await new_room(database, "Děda")
    async with database.transaction() as connection:
        await connection.execute(delete(schema.visits))
        await connection.execute(delete(schema.rooms).where(schema.rooms.c.id == old.id))
        await connection.execute(update(schema.rooms).values(id=old.id))
    return await rooms.find(database, new.token)


def moved(stored, version):
    return Change(replace(stored.room, version=version), (Move(None, f"to {version}"),))


async def logged(database):
    async with database.connect() as connection:
        return (await connection.scalars(select(schema.moves.c.action))).all()


@pytest.mark.both_databases
def test_a_room_that_has_gone_does_not_write_over_the_one_with_its_id(on_database):
    async def story(database):
        old = await new_room(database, "Máma")
        new, committer = await in_place_of(database, old), Committer(database)
        for change in (moved(old, 1), Change(old.room, (Relinked(rooms.new_token()),))):
            assert not await committer.commit(old, change, ())
        assert await rooms.find(database, new.token) == new

        both = committer.commit(old, moved(old, 1), ()), committer.commit(new, moved(new, 2), ())
        assert await asyncio.gather(*both) == [False, True]
        assert await logged(database) == ["to 2"]

    on_database(story)


@pytest.mark.both_databases
def test_of_two_writes_from_one_position_in_one_commit_only_one_is_told_yes(on_database):
    async def story(database):
        read, committer = await new_room(database, "Máma"), Committer(database)
        answers = await asyncio.gather(
            *(committer.commit(read, moved(read, n), ()) for n in (0, 1))
        )
        assert sorted(answers) == [False, True]
        assert await logged(database) == [f"to {answers.index(True)}"]

    on_database(story)


@pytest.mark.both_databases
def test_a_table_whose_id_another_room_has_taken_is_given_up(on_database):
    async def story(database):
        live_rooms = LiveRooms(database, bot_delay=0)
        old = await live_rooms.find((await new_room(database, "Máma")).token, fresh=True)
        new = await live_rooms.find((await in_place_of(database, old.stored)).token, fresh=True)
        assert (old.gone, new.gone) == (True, False)

    on_database(story)


@pytest.mark.parametrize("database", ["postgresql"])
def test_catching_up_reads_no_long_log(on_database):
    async def story(database):
        stored = [await new_room(database, host) for host in ("Máma", "Táta", "Děda", "Teta")]
        await database.read_directly(
            "INSERT INTO moves SELECT id, n, n, 'red', 'roll', '[]', repeat(' ', 100)"
            " FROM rooms, generate_series(-5000, 0) AS n ORDER BY n"
        )
        for statement in ("ANALYZE", "SET plan_cache_mode = force_generic_plan", "BEGIN"):
            await database.read_directly(statement)
        assert (await Reader(database).since(stored[0])).stored == stored[0]
        ((read,),) = await database.read_directly(
            "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables"
            " WHERE relname = 'moves'"
        )
        assert read <= rooms.REMEMBERED_MOVES

    on_database(story)


def test_sqlite_is_told_to_flush_a_macs_disk_at_every_commit(on_database):
    """The pragmas stand in for a Mac that loses its power, which no test has."""

    async def check(database):
        async with database.connect() as one, database.connect() as other:
            for connection in (one, other):
                for pragma, value in ("fullfsync", 1), ("synchronous", 2):
                    assert (await connection.exec_driver_sql(f"PRAGMA {pragma}")).scalar() == value

    on_database(check)
