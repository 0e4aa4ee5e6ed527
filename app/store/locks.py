"""Who may use a database at once: on SQLite one server, and on either kind a restore all alone.

The system holds each lock for as long as its process or connection lives, so none goes stale.
"""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from app.store.database import FAILURES, Database, DatabaseError, cause

_IN_USE = 0x757375
"""PostgreSQL's advisory lock. Servers share it, and a restore takes it for itself."""
_RESTORING = "This database is being restored. Wait until that has finished."
# Without these, a computer that has lost its power would hold its lock for two more hours.
_NOTICE_A_DEAD_PEER = "SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5"


class InUseError(Exception):
    """One line that says who has the database."""


@asynccontextmanager
async def serving(database: Database, address: str) -> AsyncIterator[None]:
    """Holds the database for a server. A second one is told this one's `address`."""
    if database.on_sqlite:
        running = f"U stolu is already running on this database, at {address}"
        with _file_lock(database, f"{running} (process {os.getpid()}). Stop it first."):
            yield
    else:
        async with _advisory_lock(database, "pg_try_advisory_lock_shared", _RESTORING):
            yield


@asynccontextmanager
async def restoring(database: Database) -> AsyncIterator[None]:
    if database.on_sqlite:
        with _file_lock(database, _RESTORING):
            yield
    else:
        refusal = "A server or another restore is using this database. Stop it first."
        async with _advisory_lock(database, "pg_try_advisory_lock", refusal):
            yield


async def in_use(database: Database) -> bool:
    """Whether a server or a restore holds the database."""
    try:
        async with restoring(database):
            return False
    except InUseError:
        return True


async def share(connection: Any) -> None:
    """For a worker on PostgreSQL: waits for a restore to end, and keeps the next one out."""
    await connection.execute(f"{_NOTICE_A_DEAD_PEER}; SELECT pg_advisory_lock_shared({_IN_USE})")


@asynccontextmanager
async def _advisory_lock(database: Database, function: str, refusal: str) -> AsyncIterator[None]:
    connection = None
    try:
        try:
            connection = await database.connect_directly()
            await connection.execute(_NOTICE_A_DEAD_PEER)
            if not await connection.fetchval(f"SELECT {function}({_IN_USE})"):
                raise InUseError(refusal)
        except FAILURES as failure:
            raise DatabaseError(cause(failure)) from None
        yield
    finally:
        if connection:
            # A clean close returns only once the lock is free.
            with suppress(*FAILURES):
                await connection.close(timeout=1)


@contextmanager
def _file_lock(database: Database, to_others: str) -> Iterator[None]:
    """The file holds the line that others are refused with."""
    path = Path(f"{os.path.realpath(str(database.file))}-lock")

    def sign(file: int) -> None:
        os.ftruncate(file, 0)
        # Windows lets nobody else read the first byte, which is the locked one.
        with suppress(OSError):
            os.write(file, f"\n{to_others}".encode())

    lock = FileLock(path, blocking=False, on_acquired=sign)
    try:
        lock.acquire()
    except Timeout:
        raise InUseError(_signature(path) or "U stolu is already using this database.") from None
    except OSError as error:
        raise DatabaseError(f"cannot lock {path}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def _signature(path: Path) -> str:
    with suppress(OSError), path.open("rb", buffering=0) as file:
        file.seek(1)
        return file.read().decode(errors="replace")
    return ""
