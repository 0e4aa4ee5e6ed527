"""Daily backups, on a calendar that the test turns."""

import asyncio
import errno
import os
from datetime import date, timedelta

import pytest
from sqlalchemy import delete, update

from app.rooms import arrivals
from app.store import backups, houses, rooms, schema
from app.store.daily_backups import KEPT, DailyBackups
from app.store.database import migrate, opened

FIRST = date(2026, 1, 3)


class Laptop:
    def __init__(self, folder):
        self._url = f"sqlite:///{folder / 'ustolu.sqlite'}"
        self.folder = folder / "ustolu-backups"
        self.do(migrate)
        self.do(lambda db: rooms.create(db, arrivals.open_house("", "phone", "U nás", "Ema")))

    def do(self, work):
        async def run():
            async with opened(self._url) as database:
                return await work(database)

        return asyncio.run(run())

    def change(self, statement):
        async def run(database):
            async with database.transaction() as connection:
                await connection.execute(statement)

        self.do(run)

    def runs_in(self, *weeks: int) -> DailyBackups:
        async def run(database):
            for week in weeks:
                daily = DailyBackups(database, lambda week=week: FIRST + timedelta(weeks=week))
                await daily.round()
            return daily

        return self.do(run)

    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}


def weeks_of(daily: DailyBackups) -> list[int]:
    return sorted((kept.day - FIRST).days // 7 for kept in daily.kept())


@pytest.fixture
def laptop(tmp_path) -> Laptop:
    return Laptop(tmp_path)


def test_a_laptop_that_runs_once_a_week_keeps_its_last_seven(laptop):
    laptop.runs_in(0)
    (laptop.folder / "ustolu-2020-01-01.backup.gz").write_text("the owner's own")
    daily = laptop.runs_in(*range(1, 9))
    assert weeks_of(daily) == [2, 3, 4, 5, 6, 7, 8]
    assert len(laptop.files()) == KEPT + 1
    assert daily.latest().path.stat().st_mode & 0o077 == 0
    assert backups.check(daily.latest().path)


def test_a_second_start_on_a_day_replaces_its_backup_only_if_that_is_broken(laptop):
    path = laptop.runs_in(0).latest().path
    before = laptop.files()
    laptop.do(lambda database: houses.note(database, "something", "new"))
    laptop.runs_in(0)
    assert laptop.files() == before
    path.write_bytes(b"")
    laptop.runs_in(0)
    assert backups.check(path)


def test_broken_backups_do_not_count_among_the_seven(laptop):
    for kept in laptop.runs_in(*range(KEPT)).kept()[:-1]:
        kept.path.write_bytes(kept.path.read_bytes()[:-30])
    assert 0 in weeks_of(laptop.runs_in(7, 8))


@pytest.mark.parametrize(
    ("harm", "fails"),
    [(delete(schema.rooms), False), (update(schema.rooms).values(document="{"), True)],
    ids=["emptied", "damaged"],
)
def test_a_database_that_came_to_harm_pushes_no_backup_out(laptop, harm, fails):
    laptop.runs_in(*range(KEPT))
    before = laptop.files()
    laptop.change(harm)
    assert laptop.runs_in(7).failed == fails
    assert laptop.files() == before


def test_a_database_that_began_anew_leaves_the_lost_ones_backups(laptop, tmp_path):
    laptop.runs_in(0)
    (tmp_path / "ustolu.sqlite").unlink()
    assert weeks_of(Laptop(tmp_path).runs_in(*range(1, 9))) == [0, 2, 3, 4, 5, 6, 7, 8]


def test_a_clock_that_ran_ahead_does_not_cost_the_present_its_backups(laptop):
    daily = laptop.runs_in(*range(500, 500 + KEPT), 0, 1)
    assert weeks_of(daily)[:2] == [0, 1]
    assert daily.latest().day == FIRST + timedelta(weeks=1)


def test_a_full_disk_leaves_no_part_and_is_reported(laptop, monkeypatch, caplog):
    def full(_file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    laptop.runs_in(*range(KEPT))
    before = laptop.files()
    monkeypatch.setattr(os, "fsync", full)
    assert laptop.runs_in(7).failed
    assert "No space left" in caplog.text
    assert laptop.files() == before


def test_a_stop_half_way_leaves_no_part(laptop):
    async def stop_half_way(database):
        keeping = asyncio.create_task(DailyBackups(database).keep())
        while not (laptop.folder.exists() and laptop.files()):  # noqa: ASYNC110 (at its very start)
            await asyncio.sleep(0)
        keeping.cancel()
        await asyncio.wait([keeping])

    laptop.do(stop_half_way)
    assert laptop.files() == {}


def test_what_a_power_cut_left_is_cleared_away(laptop):
    laptop.folder.mkdir()
    (laptop.folder / ".unfinished").write_bytes(b"half")
    path = laptop.runs_in(0).latest().path
    assert list(laptop.files()) == [path.name]
