"""Tells the other workers on one PostgreSQL of changes, by LISTEN and NOTIFY.

A notification is its sender, and then `room:revision` or, for an arrival, `room:` for each room.
Reactions have a channel of their own: the sender, and then JSON.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import msgspec
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.games.protocol import Colour
from app.store import locks
from app.store.database import FAILURES, Database

CHANNEL = "ustolu"
REACTIONS = "ustolu_reactions"
PING_EVERY = 3.0
RETRY_AFTER = 0.3

log = logging.getLogger(__name__)


_Listener = Callable[[object, int, str, str], None]


class Reaction(NamedTuple):
    stamp: int
    """When it was sent, in microseconds. It also tells a room's reactions apart."""
    name: str
    seat: Colour | None


async def announce(
    database: Database, connection: AsyncConnection, room: int, revision: int | None
) -> None:
    """Notifies the other workers, once the connection's transaction has committed."""
    if not database.on_sqlite:
        word = f"{database.worker} {room}:{revision or ''}"
        await connection.execute(select(func.pg_notify(CHANNEL, word)))


async def pass_on(database: Database, room: int, reaction: Reaction) -> None:
    if not database.on_sqlite:
        word = f"{database.worker} {msgspec.json.encode((room, reaction)).decode()}"
        async with database.transaction() as connection:
            await connection.execute(select(func.pg_notify(REACTIONS, word)))


async def listen(
    database: Database,
    heard: Callable[[int, int | None], None],
    missed: Callable[[], None],
    reacted: Callable[[int, Reaction], None],
) -> None:
    """Calls `heard` with each changed room and its revision. Calls `missed` whenever it has
    (re)connected, because notifications may have been lost meanwhile."""

    def hear(_connection: object, _process: int, channel: str, word: str) -> None:
        sender, _, said = word.partition(" ")
        if sender == database.worker:
            return
        try:
            if channel == REACTIONS:
                reacted(*msgspec.json.decode(said, type=tuple[int, Reaction]))
            else:
                for item in said.split():
                    room, _, revision = item.partition(":")
                    heard(int(room), int(revision) if revision else None)
        except (ValueError, msgspec.DecodeError):
            log.warning("Ignored a notification that makes no sense: %.80r", word)

    while not database.on_sqlite:
        with suppress(*FAILURES):
            await _listen_until_lost(database, hear, missed)
        await asyncio.sleep(RETRY_AFTER)


async def _listen_until_lost(
    database: Database, hear: _Listener, missed: Callable[[], None]
) -> None:
    connection = await database.connect_directly()
    lost = asyncio.Event()
    try:
        connection.add_termination_listener(lambda _connection: lost.set())
        # This connection lasts as long as the worker does, and comes back when it is lost.
        await locks.share(connection)
        await connection.add_listener(REACTIONS, hear)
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
