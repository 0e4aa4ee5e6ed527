"""A backup of SQLite for each day on which it is served, in a folder beside it."""

import asyncio
import hashlib
import logging
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from app.store import backups, houses, rooms
from app.store.backups import BackupError
from app.store.database import Database, DatabaseError

KEPT = 7
"""Counted in backups and not in days, for a laptop may run only once a week."""
LOOK_EVERY = 60.0
RETRY_AFTER = 3600.0
"""A disk that is nearly full is needed for the games."""
_UNFINISHED = ".unfinished"
_A_NAME = re.compile(r"ustolu-(\d{4}-\d\d-\d\d)-([0-9a-f]{6})\.backup\.gz")

log = logging.getLogger(__name__)


class Kept(NamedTuple):
    day: date
    origin: str
    """Stands for the database that it was made of."""
    path: Path


class DailyBackups:
    def __init__(self, database: Database, today: Callable[[], date] = date.today) -> None:
        file = Path(str(database.url.database)).absolute()
        self.folder = file.with_name(f"{file.stem}-backups")
        self.failed = False
        self._database = database
        self._today = today
        self._done: date | None = None
        self._retry_at = 0.0

    def kept(self) -> list[Kept]:
        """The latest first. Other files in the folder are none of our business."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _A_NAME.fullmatch(path.name):
                    with suppress(ValueError):
                        found.append(Kept(date.fromisoformat(name[1]), name[2], path))
        return sorted(found, reverse=True)

    def latest(self) -> Kept | None:
        """Not one that a wrong clock has dated ahead."""
        return next((each for each in self.kept() if each.day <= self._today()), None)

    async def keep(self) -> None:
        """Runs for as long as the server does."""
        while True:
            if time.monotonic() >= self._retry_at:
                await self.round()
            await asyncio.sleep(LOOK_EVERY)

    async def round(self) -> None:
        """Makes today's backup if there is none yet, and only then lets old ones go."""
        today = self._today()
        if today == self._done:
            return
        try:
            if not await rooms.any_stored(self._database):
                return
            key = await houses.owner_key(self._database)
            origin = hashlib.sha256(key.encode()).hexdigest()[:6]
            path = self.folder / f"ustolu-{today}-{origin}.backup.gz"
            if not await _is_whole(path):
                await self._make(path)
            await self._rotate(origin, today)
        except (OSError, BackupError, DatabaseError) as failure:
            log.warning("Today's backup could not be made: %s", failure)
            self.failed, self._retry_at = True, time.monotonic() + RETRY_AFTER
        else:
            self.failed, self._done = False, today

    async def _make(self, path: Path) -> None:
        """It gets its name once it has been read back. The next one clears up after a power cut."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        unfinished = self.folder / _UNFINISHED
        try:
            unfinished.touch(mode=0o600)
            with unfinished.open("wb") as out:
                await backups.write(self._database, out)
                out.flush()
                await asyncio.to_thread(os.fsync, out.fileno())
            await backups.try_out(unfinished)
            unfinished.replace(path)
        finally:
            with suppress(OSError):
                unfinished.unlink()

    async def _rotate(self, origin: str, today: date) -> None:
        """A database that was lost and began anew must not push out the lost one's backups."""
        whole = 0
        for each in self.kept():
            if each.origin != origin or each.day > today:
                continue
            if whole < KEPT:
                whole += await _is_whole(each.path)
            else:
                with suppress(OSError):
                    each.path.unlink()


async def _is_whole(path: Path) -> bool:
    try:
        await backups.checked(path)
    except BackupError:
        return False
    return True
