"""Days count only while a server runs, whatever its clock says."""

import asyncio
import math

import pytest
from sqlalchemy import func, select, update

from app.rooms import arrivals
from app.store import backups, rooms, schema, uptime
from app.store.housekeeping import COUNT_EVERY, IDLE_SECONDS, Housekeeper

HOUR, DAY, YEAR = 3600, 24 * 3600, 365 * 24 * 3600


class Laptop:
    """With a clock that can be set, and a stopwatch that cannot."""

    def __init__(self, database):
        self.database, self.clock, self.stopwatch = database, 1.8e9, 0.0

    async def start(self, workers=1):
        clocks = (lambda: self.clock), (lambda: self.stopwatch)
        self.workers = [Housekeeper(self.database, HOUR, *clocks) for _ in range(workers)]
        await self.wait(0)

    async def wait(self, seconds):
        self.clock += seconds
        self.stopwatch += seconds
        await asyncio.gather(*(worker.round() for worker in self.workers))

    async def serve(self, days):
        """In one stride, and not minute by minute."""
        self.clock += days * DAY
        await self._count(days * DAY)
        await self.start()

    async def play(self):
        await rooms.create(self.database, arrivals.open_room("raz-dva", "Máma", "Máma"))
        async with self.database.transaction() as connection:
            await connection.execute(update(schema.rooms).values(touched_at=self.clock))
            await connection.execute(update(schema.visits).values(seen_at=self.clock))

    async def rooms(self):
        async with self.database.connect() as connection:
            return await connection.scalar(select(func.count()).select_from(schema.rooms))

    async def served(self):
        return (await self._count(0)).served

    async def _count(self, seconds):
        return await uptime.count(self.database, math.inf, seconds, self.clock, IDLE_SECONDS)


async def assert_the_room_has_its_thirty_days(laptop):
    await laptop.serve(days=29.9)
    assert await laptop.rooms() == 1
    await laptop.serve(days=0.2)
    assert await laptop.rooms() == 0


@pytest.mark.parametrize("served_before", [0, 100])
def test_a_backup_that_has_lain_for_a_month_loses_no_day(on_database, tmp_path, served_before):
    async def story(database):
        laptop, file = Laptop(database), tmp_path / "family.gz"
        await laptop.serve(days=served_before)
        await laptop.play()
        with file.open("wb") as out:
            await backups.write(database, out)
        await laptop.serve(days=31)
        assert await laptop.rooms() == 0
        await backups.restore(database, file, overwrite=True)
        await laptop.wait(HOUR)
        await assert_the_room_has_its_thirty_days(laptop)

    on_database(story)


@pytest.mark.parametrize("restarted", [True, False])
def test_a_clock_that_is_years_ahead_erases_nothing(on_database, restarted):
    async def story(database):
        laptop = Laptop(database)
        await laptop.serve(days=100)
        await laptop.play()
        laptop.clock += 10 * YEAR
        await (laptop.start() if restarted else laptop.wait(HOUR))
        await assert_the_room_has_its_thirty_days(laptop)

    on_database(story)


def test_a_room_made_while_the_clock_was_years_behind_is_not_old_once_it_is_right(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.serve(days=100)
        laptop.clock -= 10 * YEAR
        await laptop.wait(1)
        await laptop.play()
        laptop.clock += 10 * YEAR
        await laptop.start()
        await assert_the_room_has_its_thirty_days(laptop)

    on_database(story)


def test_three_workers_count_a_minute_once_and_a_night_asleep_hardly_at_all(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.start(workers=3)
        for _minute in range(5):
            await laptop.wait(COUNT_EVERY)
        assert await laptop.served() == 5 * COUNT_EVERY
        laptop.workers = laptop.workers[:1]
        await laptop.wait(8 * HOUR)
        assert await laptop.served() == 7 * COUNT_EVERY

    on_database(story)


def test_the_count_keeps_only_a_month_of_hours():
    assert len(uptime.Uptime().after(0, YEAR, 1.8e9, IDLE_SECONDS).earliest) == 30 * 24 + 1
