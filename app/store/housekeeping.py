"""Forgetting rooms that nobody has used for a month of the server's running, and old classes."""

import logging
import math
import time
from collections.abc import Callable

from sqlalchemy import delete, exists, select

from app.store import classes, schema, uptime
from app.store.database import Database
from app.store.schema import rooms, visits

IDLE_DAYS = 30
IDLE_SECONDS = IDLE_DAYS * uptime.DAY
CLASS_IDLE_MONTHS = 13
"""A class that is used once a school year stays. The last month is `IDLE_DAYS` days served, and
the others go by the calendar, or a laptop that seldom runs would keep the pupils for years."""
CLASS_IDLE_SECONDS = CLASS_IDLE_MONTHS * 30.5 * uptime.DAY
COUNT_EVERY = 60.0
SHORTEST_DAY = 600.0
"""Seconds that a worker runs before it counts another day, so a racing clock uses up few."""
_AT_A_TIME = 100

log = logging.getLogger(__name__)


class Housekeeper:
    """One worker's part in counting the days served, and in sweeping by them."""

    def __init__(
        self,
        database: Database,
        sweep_every: float,
        clock: Callable[[], float] = time.time,
        stopwatch: Callable[[], float] = time.monotonic,
    ) -> None:
        self._database = database
        self._sweep_every = sweep_every
        self._clock = clock
        self._stopwatch = stopwatch
        self._day = 0
        self._count_at = self._next_day_at = self._sweep_at = -math.inf

    async def round(self) -> None:
        """Does what is due. A clock that has gone back to an earlier day is noted at once."""
        moment, today = self._stopwatch(), uptime.day_of(self._clock())
        if moment < self._count_at and today >= self._day:
            return
        self._count_at = moment + COUNT_EVERY
        if today > self._day and moment >= self._next_day_at:
            self._day, self._next_day_at = today, moment + SHORTEST_DAY
        self._day = min(self._day, today)
        # Today is not over, so it is not one of the idle days.
        days = await uptime.count(self._database, self._day, remembered=IDLE_DAYS + 1)
        if len(days) > IDLE_DAYS and moment >= self._sweep_at:
            self._sweep_at = moment + self._sweep_every
            # Nothing that was used on one of those days is stamped before the earliest of them.
            now = uptime.start_of(min(days)) + IDLE_SECONDS
            await sweep(self._database, now)
            await sweep_classes(self._database, now)


async def sweep(database: Database, now: float) -> None:
    """Erases single rooms, unplayed houses and deleted houses that were last used `IDLE_DAYS`
    before `now`."""
    horizon = now - IDLE_SECONDS
    visited = exists().where(visits.c.room == rooms.c.id, visits.c.seen_at > horizon)
    idle = ~rooms.c.lasting & (rooms.c.touched_at < horizon) & ~visited
    some, erased = select(rooms.c.id).where(idle).limit(_AT_A_TIME), 0
    try:
        while True:
            async with database.connect() as connection:
                ids = (await connection.scalars(some)).all()
            if not ids:
                return
            async with database.transaction() as connection:
                # Asked again, because somebody may have come back just now.
                gone = await connection.execute(delete(rooms).where(rooms.c.id.in_(ids), idle))
            erased += gone.rowcount
    finally:
        if erased:
            # The server shows nothing below a warning.
            log.warning("Erased rooms and houses unused for %d days: %d.", IDLE_DAYS, erased)


async def sweep_classes(database: Database, now: float) -> None:
    horizon, own = now - CLASS_IDLE_SECONDS, schema.classes.c.room
    its_own = (visits.c.room == own) | visits.c.room.in_(
        classes.tables_of(own).correlate(own.table)
    )
    visited = exists().where(its_own, visits.c.seen_at > horizon)
    idle = select(own).join(rooms).where(rooms.c.touched_at < horizon, ~visited)
    async with database.connect() as connection:
        ids = (await connection.scalars(idle)).all()
    for each in ids:
        async with database.transaction() as connection:
            # Asked again, because somebody may have come back just now.
            if await connection.scalar(idle.where(own == each).with_for_update()):
                await classes.erase(connection, each)
                log.warning("Erased a class unused for %d months.", CLASS_IDLE_MONTHS)
