"""The bots' turns. Nothing of them is stored but their moves, so they go on after any restart."""

import asyncio
import logging
from contextlib import suppress

from app.live.room import LiveRoom
from app.rooms import bots, play
from app.rooms.people import NOBODY
from app.rooms.refusals import RefusalError
from app.store.database import DatabaseError

AFTER_A_FAILURE = 1.0

log = logging.getLogger(__name__)


class Bots:
    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._playing: dict[LiveRoom, asyncio.Task[None]] = {}

    def nudge(self, live: LiveRoom) -> None:
        if live not in self._playing and _is_due(live):
            self._playing[live] = asyncio.create_task(self._play(live))

    async def stop(self) -> None:
        for live, task in list(self._playing.items()):
            async with live.idle():
                task.cancel()

    async def _play(self, live: LiveRoom) -> None:
        try:
            while _is_due(live):
                await self._move(live)
        except Exception:
            log.exception("A bot could not move")
        finally:
            del self._playing[live]

    async def _move(self, live: LiveRoom) -> None:
        version = live.room.version
        # It waits for the screens to show the last move, and then seems to think.
        last = live.events_since(live.stored.revision - 1)
        await asyncio.sleep(self._delay * (1 + live.room.rules.beats(last)))
        if not live.watchers:
            return
        try:
            # Another worker's bot may have been first. Then this one's version is stale.
            with suppress(RefusalError):
                await live.apply(NOBODY, lambda room, tap: play.bot_move(room, tap, version))
        except DatabaseError:
            await asyncio.sleep(AFTER_A_FAILURE)


def _is_due(live: LiveRoom) -> bool:
    return bool(live.watchers and not live.gone and bots.to_move(live.room))
