"""Word of changes between the workers on one PostgreSQL, by LISTEN and NOTIFY.

A notification is its sender, and then `room:revision` or, for an arrival, `room:` for each room.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store import locks
from app.store.database import FAILURES, Database

CHANNEL = "ustolu"
PING_EVERY = 3.0
RETRY_AFTER = 0.3

log = logging.getLogger(__name__)


async def announce(
    database: Database, connection: AsyncConnection, room: int, revision: int | None
) -> None:
    """It goes out when the connection's transaction commits, and only then."""
    if not database.on_sqlite:
        word = f"{database.worker} {room}:{revision or ''}"
        await connection.execute(select(func.pg_notify(CHANNEL, word)))


async def listen(
    database: Database, heard: Callable[[int, int | None], None], missed: Callable[[], None]
) -> None:
    """Calls `heard` with each room and revision, and `missed` whenever it has been deaf."""

    def hear(_connection: object, _process: int, _channel: str, word: str) -> None:
        if not word.startswith(database.worker):
            for item in word.split()[1:]:
                room, _, revision = item.partition(":")
                heard(int(room), int(revision) if revision else None)

    while not database.on_sqlite:
        with suppress(*FAILURES):
            await _listen_until_lost(database, hear, missed)
        await asyncio.sleep(RETRY_AFTER)


async def _listen_until_lost(
    database: Database, hear: Callable[[object, int, str, str], None], missed: Callable[[], None]
) -> None:
    connection = await database.connect_directly()
    lost = asyncio.Event()
    try:
        connection.add_termination_listener(lambda _connection: lost.set())
        # This connection lasts as long as the worker does, and comes back when it is lost.
        await locks.share(connection)
        await connection.add_listener(CHANNEL, hear)
        missed()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(lost.wait(), PING_EVERY)
            await connection.execute("SELECT 1")
    except FAILURES:
        log.warning("Lost the connection to the database. Trying again.")
        # The pool's connections have most likely gone too, and no tap should have to find out.
        await database.close()
    finally:
        connection.terminate()
