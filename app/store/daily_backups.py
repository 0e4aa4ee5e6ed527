"""A backup for each day on which the database is served. Today's is remade as the rooms change.

Workers and servers may share the folder. A lock lets one of them write at a time, and a receipt
tells the others what the latest backup holds and how long it took.
"""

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

import msgspec
from filelock import FileLock, Timeout
from sqlalchemy import func, select

from app.store import backups, houses
from app.store.backups import BackupError
from app.store.database import Database, DatabaseError
from app.store.rooms import ping
from app.store.schema import rooms

KEPT = 7
"""Counted in backups and not in days, for a laptop may run only once a week."""
LOOK_EVERY = 2.0
REST = 20
"""After a backup, the next waits this many times as long as it took."""
LONGEST_REST = 3600.0
AT_A_STOP = 10.0
"""Seconds that a stop waits for its backup. Compose kills a server after 15."""
_LOCK = ".lock"
_UNFINISHED = ".unfinished"
_A_NAME = re.compile(r"ustolu-(\d{4}-\d\d-\d\d)-([0-9a-f]{6})\.backup\.gz")

log = logging.getLogger(__name__)


class Kept(NamedTuple):
    day: date
    origin: str
    """A hash that tells which database the backup was made of."""
    path: Path


class _Mark(NamedTuple):
    """A fingerprint of the rooms. It changes whenever one is made, changed or erased."""

    rooms: int
    last_id: int
    revisions: int


class _Receipt(msgspec.Struct, frozen=True):
    name: str = ""
    mark: _Mark | None = None
    seconds: float = 0.0


class DailyBackups:
    def __init__(
        self, database: Database, folder: Path, today: Callable[[], date] = date.today
    ) -> None:
        self.folder = folder
        self._database = database
        self._today = today
        self._retry_after = 0.0
        self._last_receipt: _Receipt | None = None

    @property
    def failed(self) -> bool:
        return self._retry_after > 0

    def kept(self) -> list[Kept]:
        """The backups in the folder, the latest first. Other files are ignored."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _A_NAME.fullmatch(path.name):
                    with suppress(ValueError):
                        found.append(Kept(date.fromisoformat(name[1]), name[2], path))
        return sorted(found, reverse=True)

    def latest(self) -> Kept | None:
        """The latest backup, leaving out any that a wrong clock has dated in the future."""
        return next((each for each in self.kept() if each.day <= self._today()), None)

    async def keep(self) -> None:
        """Runs for as long as the server does."""
        while True:
            rest = await self.round()
            await asyncio.sleep(rest)

    async def round(self) -> float:
        """Brings today's backup up to date. Gives the seconds to wait before the next round."""
        try:
            await ping(self._database)
        except DatabaseError:
            # The log says so already, and backups must go on as soon as the database is back.
            return LOOK_EVERY
        try:
            worked = await self._catch_up()
        except Timeout:
            return LOOK_EVERY
        except (OSError, BackupError, DatabaseError) as failure:
            log.warning("Today's backup could not be made: %s", failure)
            # Less and less often, because a disk that is nearly full is needed for the games.
            self._retry_after = min(2 * max(self._retry_after, LOOK_EVERY), LONGEST_REST)
            return self._retry_after
        self._retry_after = 0.0
        return min(max(LOOK_EVERY, REST * worked), LONGEST_REST)

    async def finish(self) -> None:
        """The last round, after the workers have stopped. It waits for another server's backup."""
        try:
            async with asyncio.timeout(AT_A_STOP):
                while True:
                    with suppress(Timeout):
                        await self._catch_up(in_turn=False)
                        return
                    await asyncio.sleep(0.1)
        except (OSError, BackupError, DatabaseError) as failure:
            log.warning("The last backup could not be made: %s", str(failure) or "it took too long")

    async def _catch_up(self, *, in_turn: bool = True) -> float:
        """Remakes today's backup if the rooms have changed, and gives the seconds that it took.
        With `in_turn`, another worker's new backup counts as ours. Raises `Timeout` while another
        worker is making one."""
        began, today = time.monotonic(), self._today()
        # Read before the backup, so that a change made meanwhile leads to another.
        mark = await _mark_of(self._database)
        key = await houses.owner_key(self._database)
        origin = hashlib.sha256(key.encode()).hexdigest()[:6]
        path = self.folder / f"ustolu-{today}-{origin}.backup.gz"
        # An empty database starts no new backup, but today's must lose what was erased last.
        if not mark.rooms and not path.exists():
            return time.monotonic() - began

        receipt, known = self._receipt(origin), self._last_receipt
        self._last_receipt = receipt
        if in_turn and known and receipt != known:
            return receipt.seconds
        # A file is read through only once, at the start: a power cut may have damaged it.
        is_current = (receipt.name, receipt.mark) == (path.name, mark) and path.exists()
        if is_current and (known or await _is_whole(path)):
            return time.monotonic() - began

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / _LOCK, blocking=False):
            # Until a new receipt is written, the old one must not vouch for a damaged file.
            self._last_receipt = None
            await self._make(path)
            seconds = time.monotonic() - began
            if receipt.name != path.name:
                await self._rotate(origin, today)
            receipt = _Receipt(path.name, mark, seconds)
            self._receipt_path(origin).write_bytes(msgspec.json.encode(receipt))
            self._last_receipt = receipt
        return seconds

    def _receipt(self, origin: str) -> _Receipt:
        """What the latest backup holds. A missing or damaged receipt only costs another backup."""
        try:
            return msgspec.json.decode(self._receipt_path(origin).read_bytes(), type=_Receipt)
        except (OSError, msgspec.DecodeError):
            return _Receipt()

    def _receipt_path(self, origin: str) -> Path:
        return self.folder / f".receipt-{origin}"

    async def _make(self, path: Path) -> None:
        """Writes under a temporary name, and renames the file once it has been read back."""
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
        """Deletes this database's backups past the last `KEPT` whole ones. Other databases'
        stay."""
        whole = 0
        for each in self.kept():
            if each.origin != origin or each.day > today:
                continue
            if whole < KEPT:
                whole += await _is_whole(each.path)
            else:
                with suppress(OSError):
                    each.path.unlink()


async def _mark_of(database: Database) -> _Mark:
    query = select(func.count(), func.max(rooms.c.id), func.sum(rooms.c.revision))
    async with database.connect() as connection:
        return _Mark(*(int(number or 0) for number in (await connection.execute(query)).one()))


async def _is_whole(path: Path) -> bool:
    try:
        await asyncio.to_thread(backups.check, path)
    except BackupError:
        return False
    return True
