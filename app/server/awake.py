"""Keeps the computer from going to sleep while people play on their phones."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import wakepy

LOOK_EVERY = 5.0
LINGERS = 10 * 60.0
"""Seconds. Phones lock during a break, and a computer that nobody has touched for an hour may
sleep as soon as it is allowed to."""


class StayAwake:
    def __init__(self, anybody_plays: Callable[[], bool]) -> None:
        self._anybody_plays = anybody_plays

    async def keep(self) -> None:
        """Runs for as long as the worker does."""
        while True:
            await asyncio.sleep(LOOK_EVERY)
            if self._anybody_plays():
                over = threading.Event()
                threading.Thread(target=_awake_until, args=(over,), daemon=True).start()
                try:
                    await self._until_nobody_plays()
                finally:
                    over.set()

    async def _until_nobody_plays(self) -> None:
        seen_at = time.monotonic()
        while time.monotonic() - seen_at < LINGERS:
            await asyncio.sleep(LOOK_EVERY)
            if self._anybody_plays():
                seen_at = time.monotonic()


def _awake_until(over: threading.Event) -> None:
    """wakepy blocks while it asks the system, and has to begin and end in one thread. It raises
    RuntimeError at the end if the desktop's session has gone meanwhile."""
    with suppress(RuntimeError), wakepy.keep.running(on_fail="pass"):
        over.wait()
