"""The bots' turns. Nothing of them is stored but their moves, so they go on after any restart."""

import asyncio
import logging
from contextlib import suppress

from app.live.table import Table
from app.rooms import bots, play
from app.rooms.people import NOBODY
from app.rooms.refusals import RefusalError
from app.store.database import DatabaseError

AFTER_A_FAILURE = 1.0

log = logging.getLogger(__name__)


class Bots:
    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._playing: dict[Table, asyncio.Task[None]] = {}

    def nudge(self, table: Table) -> None:
        if table not in self._playing and _is_due(table):
            self._playing[table] = asyncio.create_task(self._play(table))

    async def stop(self) -> None:
        for table, task in list(self._playing.items()):
            async with table.idle():
                task.cancel()

    async def _play(self, table: Table) -> None:
        try:
            while _is_due(table):
                await self._move(table)
        except Exception:
            log.exception("A bot could not move")
        finally:
            del self._playing[table]

    async def _move(self, table: Table) -> None:
        version = table.room.version
        # It waits for the screens to show the last move, and then seems to think.
        last = table.events_since(table.stored.revision - 1)
        await asyncio.sleep(self._delay * (1 + table.room.rules.beats(last)))
        if not table.watchers:
            return
        try:
            # Another worker's bot may have been first. Then this one's version is stale.
            with suppress(RefusalError):
                await table.apply(NOBODY, lambda room, tap: play.bot_move(room, tap, version))
        except DatabaseError:
            await asyncio.sleep(AFTER_A_FAILURE)


def _is_due(table: Table) -> bool:
    return bool(table.watchers and not table.gone and bots.to_move(table.room))
