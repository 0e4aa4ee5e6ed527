"""Only days on which a server runs are counted, whatever its clock says."""

import asyncio
import json
import time

import pytest
from sqlalchemy import func, insert, select, update

from app.rooms import arrivals
from app.store import backups, houses, rooms, schema
from app.store.housekeeping import COUNT_EVERY, Housekeeper

HOUR, DAY, WEEK, YEAR = 3600, 24 * 3600, 7 * 24 * 3600, 365 * 24 * 3600
AN_AFTERNOON = time.mktime((2027, 1, 15, 15, 0, 0, 0, 0, -1))


class Laptop:
    """With a clock that can be set, and a stopwatch that cannot."""

    def __init__(self, database):
        self.database, self.clock, self.stopwatch = database, AN_AFTERNOON, 0.0

    async def start(self, clocks_ahead=(0,)):
        """A worker for each clock."""
        self.workers = [
            Housekeeper(self.database, HOUR, lambda by=by: self.clock + by, lambda: self.stopwatch)
            for by in clocks_ahead
        ]
        await self.wait(0)

    async def wait(self, seconds):
        self.clock += seconds
        self.stopwatch += seconds
        await asyncio.gather(*(worker.round() for worker in self.workers))

    async def serve(self, days, every=DAY):
        """It is switched on for a moment on each of them."""
        for _day in range(days):
            self.clock += every
            await self.start()

    async def play(self):
        await rooms.create(self.database, arrivals.open_room("raz-dva", "Máma", "Máma"))
        async with self.database.transaction() as connection:
            await connection.execute(update(schema.rooms).values(touched_at=self.clock))
            await connection.execute(update(schema.visits).values(seen_at=self.clock))

    async def teach(self):
        await self.play()
        async with self.database.transaction() as connection:
            room = await connection.scalar(select(schema.rooms.c.id))
            await connection.execute(update(schema.rooms).values(lasting=True))
            await connection.execute(insert(schema.classes).values(room=room, entrance="2a"))

    async def rooms(self):
        async with self.database.connect() as connection:
            return await connection.scalar(select(func.count()).select_from(schema.rooms))


async def assert_it_stays_for(laptop, days, every=DAY):
    await laptop.serve(days, every)
    assert await laptop.rooms() == 1
    await laptop.serve(1, every)
    assert await laptop.rooms() == 0


@pytest.mark.both_databases
def test_a_laptop_that_serves_once_a_week_keeps_a_room_for_thirty_evenings(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.start()
        await laptop.play()
        await assert_it_stays_for(laptop, days=30, every=WEEK)

    on_database(story)


@pytest.mark.both_databases
def test_a_laptop_that_only_sleeps_between_evenings_counts_them_too(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.start()
        await laptop.play()
        for _evening in range(31):
            assert await laptop.rooms() == 1
            laptop.clock += WEEK - 2 * HOUR
            await laptop.wait(2 * HOUR)
        assert await laptop.rooms() == 0

    on_database(story)


@pytest.mark.parametrize("served_before", [0, 35])
@pytest.mark.both_databases
@pytest.mark.thorough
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
        await assert_it_stays_for(laptop, days=30)

    on_database(story)


@pytest.mark.parametrize("restarted", [True, False])
@pytest.mark.both_databases
def test_a_clock_that_jumps_years_ahead_costs_one_day(on_database, restarted):
    async def story(database):
        laptop = Laptop(database)
        await laptop.serve(days=35)
        await laptop.play()
        laptop.clock += 10 * YEAR
        await (laptop.start() if restarted else laptop.wait(HOUR))
        await assert_it_stays_for(laptop, days=29)

    on_database(story)


@pytest.mark.both_databases
@pytest.mark.thorough
def test_a_room_made_while_the_clock_was_years_behind_is_not_old_once_it_is_right(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.serve(days=35)
        laptop.clock -= 10 * YEAR
        await laptop.wait(1)
        await laptop.play()
        laptop.clock += 10 * YEAR
        await assert_it_stays_for(laptop, days=30)

    on_database(story)


@pytest.mark.both_databases
def test_a_clock_that_leaps_a_day_every_minute_erases_nothing_in_an_hour(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.start()
        await laptop.play()
        for _minute in range(61):
            laptop.clock += DAY
            await laptop.wait(COUNT_EVERY)
        assert await laptop.rooms() == 1

    on_database(story)


@pytest.mark.both_databases
@pytest.mark.thorough
def test_workers_count_a_day_once_and_a_wrong_clock_among_them_adds_one(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.play()
        await laptop.start(clocks_ahead=(0, 0, -DAY))
        for _minute in range(20):
            await laptop.wait(COUNT_EVERY)
        await assert_it_stays_for(laptop, days=30)

    on_database(story)


@pytest.mark.parametrize(("evenings", "days_left"), [(1, 30), (25, 6)])
@pytest.mark.both_databases
def test_the_hours_that_a_release_stored_count_as_their_days(on_database, evenings, days_left):
    async def story(database):
        laptop = Laptop(database)
        await laptop.play()
        hours = {n: int(laptop.clock + n // 2 * WEEK + n % 2 * HOUR) for n in range(2 * evenings)}
        stored = {"served": len(hours) * float(HOUR), "earliest": hours}
        await houses.note(database, "uptime", json.dumps(stored))
        laptop.clock += evenings * WEEK
        await assert_it_stays_for(laptop, days=days_left)

    on_database(story)


@pytest.mark.both_databases
def test_a_class_goes_after_a_year_and_then_thirty_days_served(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.teach()
        await laptop.serve(days=52, every=WEEK)
        await assert_it_stays_for(laptop, days=30, every=WEEK)

    on_database(story)


@pytest.mark.both_databases
def test_a_clock_that_jumps_years_ahead_erases_no_class_after_the_holidays(on_database):
    async def story(database):
        laptop = Laptop(database)
        await laptop.teach()
        await laptop.serve(days=60)
        await laptop.serve(days=1, every=10 * YEAR)
        assert await laptop.rooms() == 1

    on_database(story)
