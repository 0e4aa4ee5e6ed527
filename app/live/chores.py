"""The timers by which a class's table plays again, and lets a bot play for whoever is away."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from app.classes import racing
from app.classes.racing import Chore
from app.live.table import Table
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
        self._waiting: dict[Table, tuple[tuple[Chore, int], asyncio.TimerHandle]] = {}

    def nudge(self, table: Table) -> None:
        chore = None if table.gone else racing.chore(table.room, table.presence.devices)
        due = (chore, table.room.version) if chore else None
        if table in self._waiting and self._waiting[table][0] != due:
            self._waiting.pop(table)[1].cancel()
        if due and table not in self._waiting:
            later = asyncio.get_running_loop().call_later
            self._waiting[table] = due, later(self._delays[due[0]], self._begin, table)

    def stop(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1][1].cancel()

    def _begin(self, table: Table) -> None:
        self._run(self._do(table, *self._waiting.pop(table)[0]))

    async def _do(self, table: Table, chore: Chore, version: int) -> None:
        try:
            # Another worker may have been first.
            with suppress(RefusalError):
                await table.apply(NOBODY, lambda room, tap: racing.do(room, tap, chore, version))
        finally:
            self.nudge(table)
