"""The timers by which a class's table plays again, and lets a bot play for whoever is away."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from app.classes import racing
from app.classes.racing import Chore
from app.live.room import LiveRoom
from app.rooms.people import NOBODY
from app.rooms.refusals import RefusalError

COVER_AFTER = 10.0
"""Seconds. After a deal or a restart, the others' tablets are on their way."""
CELEBRATION = 10
"""In bots' pauses."""
SHORTEST_CELEBRATION = 2.0


class Chores:
    def __init__(self, bot_delay: float, run: Callable[[Awaitable[object]], None]) -> None:
        celebration = max(SHORTEST_CELEBRATION, CELEBRATION * bot_delay)
        self._delays: dict[Chore, float] = {"rematch": celebration, "cover": COVER_AFTER}
        self._run = run
        self._waiting: dict[LiveRoom, tuple[tuple[Chore, int], asyncio.TimerHandle]] = {}

    def nudge(self, live: LiveRoom) -> None:
        chore = None if live.gone else racing.chore(live.room, live.presence.devices)
        due = (chore, live.room.version) if chore else None
        if live in self._waiting and self._waiting[live][0] != due:
            self._waiting.pop(live)[1].cancel()
        if due and live not in self._waiting:
            later = asyncio.get_running_loop().call_later
            self._waiting[live] = due, later(self._delays[due[0]], self._begin, live)

    def stop(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1][1].cancel()

    def _begin(self, live: LiveRoom) -> None:
        self._run(self._do(live, *self._waiting.pop(live)[0]))

    async def _do(self, live: LiveRoom, chore: Chore, version: int) -> None:
        try:
            # Another worker may have been first.
            with suppress(RefusalError):
                await live.apply(NOBODY, lambda room, tap: racing.do(room, tap, chore, version))
        finally:
            self.nudge(live)
