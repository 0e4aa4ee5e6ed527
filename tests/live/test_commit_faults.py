"""Seeded faults around every commit. COMMIT_FAULTS and COMMIT_SEED make a longer run: see
docs/performance.md."""

import asyncio
import os
import random
from itertools import count

import pytest
from msgspec.structs import replace

from app.rooms import hosts
from app.rooms.changes import Answered, Move
from app.store import classes, sums
from app.store.commit import Committer
from app.store.database import migrate, opened
from tests.support import commit_faults, shaky_store
from tests.support.books import IN_EVERY_RUN
from tests.support.commit_faults import CommitFaults

FAULTS = int(os.environ.get("COMMIT_FAULTS", "0"))
SEED = int(os.environ.get("COMMIT_SEED", "1"))

pytestmark = pytest.mark.faults


@pytest.fixture
def blow(database, new_database, monkeypatch):
    async def run(faults):
        url = new_database(database)
        async with opened(url) as new:
            await migrate(new)
        monkeypatch.setattr("secrets.randbelow", random.Random(SEED).randrange)
        weather = CommitFaults(url, SEED)
        return weather.fate.faults, await weather.run(faults)

    return lambda faults: asyncio.run(run(faults))


@pytest.fixture
def plant(monkeypatch):
    """Puts a bug in place of the commit of every tenth move."""

    def plant(bug):
        commit, moves = Committer.commit, count()

        async def planted(self, read, change, draws):
            fate = self._database._fate
            if not (change.effect(Move) and change.effect(Move).seat) or next(moves) % 10:
                return await commit(self, read, change, draws)
            calm, fate.calm = fate.calm, True
            try:
                return await bug(lambda read: commit(self, read, change, draws), read)
            finally:
                fate.calm = calm

        monkeypatch.setattr(Committer, "commit", planted)

    return plant


@pytest.mark.both_databases
def test_nothing_that_was_shown_is_lost_or_doubled(blow, database):
    faults, books = blow(FAULTS or {"sqlite": 400, "postgresql": 1500}[database])
    print(dict(faults), dict(books.counted))
    kinds = {shaky_store.BEFORE, shaky_store.DURING, shaky_store.AFTER, shaky_store.READ}
    assert faults.keys() >= kinds | {commit_faults.DROPPED, commit_faults.DELAYED}
    assert books.counted["moves"] > faults.total() / 4
    for kind in IN_EVERY_RUN:
        assert books.counted[kind], kind


@pytest.mark.both_databases
def test_a_seed_gives_the_same_run(blow):
    def positions(books):
        return [[moment.state for moment in room.values()] for room in books.moments.values()]

    (faults, books), (again, same) = blow(300), blow(300)
    assert (faults, positions(books)) == (again, positions(same))


def test_a_lost_write_is_caught(blow, plant):
    async def claim_success(_commit, _read):
        return True

    plant(claim_success)
    with pytest.raises(AssertionError, match=r"shown as one|in two ways|is not stored"):
        blow(60)


def test_a_doubled_write_is_caught(blow, plant):
    async def write_again(commit, read):
        return await commit(read) and await commit(read._replace(revision=read.revision + 1))

    plant(write_again)
    with pytest.raises(AssertionError, match=r"twice"):
        blow(60)


def test_a_sum_of_ones_own_that_is_recorded_twice_is_caught(blow, monkeypatch):
    rows_of = sums.rows_of

    def doubled(room, answered: Answered):
        times = 2 if answered.person == 2 else 1
        return {t: row | {"asked": times} for t, row in rows_of(room, answered).items()}

    monkeypatch.setattr(sums, "rows_of", doubled)
    with pytest.raises(AssertionError, match="a sum is stored twice"):
        blow(600)


def test_a_use_of_the_parents_key_that_counts_twice_is_caught(blow, monkeypatch):
    add = hosts.add

    def twice(room, device, now):
        return add(replace(add(room, device, now), hosts=room.hosts), device, now)

    monkeypatch.setattr(hosts, "add", twice)
    with pytest.raises(AssertionError, match="a key's uses do not add up"):
        blow(150)


def test_a_teachers_key_that_is_lost_is_caught(blow, monkeypatch):
    write = classes._write

    def keep_the_old_key(connection, before, after, tables):
        return write(connection, before, replace(after, key=before.key), tables)

    monkeypatch.setattr(classes, "_write", keep_the_old_key)
    with pytest.raises(AssertionError, match=r"a teacher's"):
        blow(60)
