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
IDLE_SECONDS = IDLE_DAYS * 24 * 3600
CLASS_IDLE_MONTHS = 13
"""A class that is used once a school year stays."""
CLASS_IDLE_SECONDS = CLASS_IDLE_MONTHS * 30.5 * 24 * 3600
COUNT_EVERY = 60.0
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
        self._served = 0.0
        self._counted_at: float | None = None
        self._count_at = self._sweep_at = self._clock_showed = -math.inf

    async def round(self) -> None:
        """Does what is due. A clock that has gone back is noted at once."""
        moment, now = self._stopwatch(), self._clock()
        went_back, self._clock_showed = now < self._clock_showed, now
        if moment < self._count_at and not went_back:
            return
        self._count_at = moment + COUNT_EVERY
        elapsed = 0.0 if self._counted_at is None else moment - self._counted_at
        # Longer than this, the computer was asleep or the database was down.
        elapsed = min(elapsed, 2 * COUNT_EVERY)
        counted = await uptime.count(self._database, self._served, elapsed, now, IDLE_SECONDS)
        self._served, self._counted_at = counted.served, self._stopwatch()
        horizon = counted.clock_before(IDLE_SECONDS)
        if horizon is not None and moment >= self._sweep_at:
            self._sweep_at = moment + self._sweep_every
            await sweep(self._database, horizon + IDLE_SECONDS)
            await sweep_classes(self._database, horizon + IDLE_SECONDS)


async def sweep(database: Database, now: float) -> None:
    """Single rooms, houses with no finished game, and deleted houses, if they were last used
    `IDLE_DAYS` before `now`. Their logs go with them."""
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
