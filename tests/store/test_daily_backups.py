"""Daily backups, on a calendar that the test turns."""

import asyncio
import errno
import os
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from filelock import FileLock
from sqlalchemy import delete, update

from app.houses import upkeep
from app.store import backups, daily_backups, rooms, schema
from app.store.daily_backups import KEPT, LOOK_EVERY, REST, DailyBackups
from app.store.database import Database, migrate, opened

FIRST = date(2026, 1, 3)


async def open_a_house(database):
    await rooms.create(database, upkeep.open_house("", "phone", "U nás", "Ema"))


class Laptop:
    def __init__(self, folder):
        self._url = f"sqlite:///{folder / 'ustolu.sqlite'}"
        self.folder = folder / "ustolu-backups"
        self.do(migrate)
        self.do(open_a_house)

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

    def worker(self, database, week: int = 0) -> DailyBackups:
        return DailyBackups(database, self.folder, lambda: FIRST + timedelta(weeks=week))

    def runs_in(self, *weeks: int) -> DailyBackups:
        async def run(database):
            for week in weeks:
                daily = self.worker(database, week)
                await daily.round()
            return daily

        return self.do(run)

    def files(self) -> dict[str, bytes]:
        """Backups, whole or unfinished."""
        found = (path for path in self.folder.iterdir() if not path.match(".receipt-*"))
        return {path.name: path.read_bytes() for path in found if path.name != ".lock"}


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


def test_a_second_start_with_nothing_played_replaces_the_backup_only_if_it_is_broken(laptop):
    path = laptop.runs_in(0).latest().path
    before = path.stat().st_ino
    laptop.runs_in(0)
    assert path.stat().st_ino == before
    path.write_bytes(b"")
    laptop.runs_in(0)
    assert backups.check(path)


@pytest.mark.parametrize(
    "change",
    [
        update(schema.rooms).values(revision=schema.rooms.c.revision + 1),
        delete(schema.rooms).where(schema.rooms.c.id == 1),
        delete(schema.rooms),
    ],
    ids=["a move", "one room erased", "all erased"],
)
def test_any_change_remakes_todays_backup_and_leaves_last_weeks(laptop, change):
    laptop.do(open_a_house)
    today, last_week = (kept.path.name for kept in laptop.runs_in(0, 1).kept())
    before = laptop.files()
    laptop.change(change)
    laptop.runs_in(1)
    assert laptop.files()[today] != before[today]
    assert laptop.files()[last_week] == before[last_week]


def test_a_remake_that_fails_leaves_todays_good_backup(laptop):
    laptop.runs_in(0)
    before = laptop.files()
    laptop.change(update(schema.rooms).values(document="{", revision=1))
    assert laptop.runs_in(0).failed
    assert laptop.files() == before


def test_after_a_failure_it_tries_less_and_less_often_until_one_is_made(laptop):
    async def story(database):
        daily = laptop.worker(database)
        laptop.folder.write_text("in the way")
        waits = [await daily.round() for _try in range(12)]
        assert (waits[:3], waits[-1], daily.failed) == ([4, 8, 16], 3600, True)
        laptop.folder.unlink()
        await daily.round()
        assert (daily.failed, len(daily.kept())) == (False, 1)

    laptop.do(story)


def test_a_database_that_is_down_does_not_put_the_next_backup_off(laptop, tmp_path):
    async def story(_database):
        missing = Database(f"sqlite:///{tmp_path / 'unplugged/ustolu.sqlite'}")
        daily = laptop.worker(missing)
        assert [await daily.round() for _try in range(3)] == [LOOK_EVERY] * 3
        await missing.close()

    laptop.do(story)


def test_a_slow_backup_makes_every_worker_rest(laptop, monkeypatch):
    stopwatch, write = SimpleNamespace(monotonic=lambda: 0.0), backups.write

    async def for_a_minute(*arguments):
        later = stopwatch.monotonic() + 60
        stopwatch.monotonic = lambda: later
        return await write(*arguments)

    async def story(database):
        one, other = laptop.worker(database), laptop.worker(database)
        assert [await one.round(), await other.round()] == [60 * REST, LOOK_EVERY]
        await open_a_house(database)
        assert await one.round() == 60 * REST
        before = laptop.files()
        await open_a_house(database)
        assert await other.round() == 60 * REST
        assert laptop.files() == before

    monkeypatch.setattr(daily_backups, "time", stopwatch)
    monkeypatch.setattr(backups, "write", for_a_minute)
    laptop.do(story)


def test_workers_that_start_together_do_not_tread_on_each_other(laptop):
    async def story(database):
        workers = [laptop.worker(database) for _worker in range(3)]
        await asyncio.gather(*(worker.round() for worker in workers))
        assert not any(worker.failed for worker in workers)
        assert backups.check(workers[0].latest().path)

    laptop.do(story)


def test_a_stop_gives_up_on_a_backup_that_takes_too_long(laptop, monkeypatch, caplog):
    laptop.runs_in(0)
    before = laptop.files()
    laptop.do(open_a_house)
    monkeypatch.setattr(daily_backups, "AT_A_STOP", 0.2)
    with FileLock(laptop.folder / ".lock"):
        laptop.do(lambda database: laptop.worker(database).finish())
    assert "took too long" in caplog.text
    assert laptop.files() == before


@pytest.mark.thorough
def test_broken_backups_do_not_count_among_the_seven(laptop):
    for kept in laptop.runs_in(*range(KEPT)).kept()[:-1]:
        kept.path.write_bytes(kept.path.read_bytes()[:-30])
    assert 0 in weeks_of(laptop.runs_in(7, 8))


@pytest.mark.parametrize(
    ("harm", "fails"),
    [(delete(schema.rooms), False), (update(schema.rooms).values(document="{"), True)],
    ids=["emptied", "damaged"],
)
@pytest.mark.thorough
def test_a_database_that_came_to_harm_pushes_no_backup_out(laptop, harm, fails):
    laptop.runs_in(*range(KEPT))
    before = laptop.files()
    laptop.change(harm)
    assert laptop.runs_in(7).failed == fails
    assert laptop.files() == before


@pytest.mark.thorough
def test_a_database_that_began_anew_leaves_the_lost_ones_backups(laptop, tmp_path):
    laptop.runs_in(0)
    (tmp_path / "ustolu.sqlite").unlink()
    assert weeks_of(Laptop(tmp_path).runs_in(*range(1, 9))) == [0, 2, 3, 4, 5, 6, 7, 8]


@pytest.mark.thorough
def test_a_clock_that_ran_ahead_does_not_cost_the_present_its_backups(laptop):
    daily = laptop.runs_in(*range(500, 500 + KEPT), 0, 1)
    assert weeks_of(daily)[:2] == [0, 1]
    assert daily.latest().day == FIRST + timedelta(weeks=1)


@pytest.mark.thorough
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
        keeping = asyncio.create_task(laptop.worker(database).keep())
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
