"""The requests of one address take turns. A thousand that began together would hold up everybody
else's, and would wait for the database for longer than it allows."""

import asyncio

from starlette.requests import HTTPConnection

AT_ONCE = 16
LONGEST_TURN = 2.0
"""Seconds. A slow upload then goes on, but no longer keeps its neighbours waiting."""


class Turn:
    """One request's turn among those of its address. With no `places`, it never waits."""

    __slots__ = ("_places", "_timer")

    def __init__(self, places: asyncio.Semaphore | None) -> None:
        self._places = places

    async def __aenter__(self) -> "Turn":
        if self._places:
            await self._places.acquire()
            self._timer = asyncio.get_running_loop().call_later(LONGEST_TURN, self.end)
        return self

    async def __aexit__(self, *_error: object) -> None:
        self.end()

    def end(self) -> None:
        if self._places:
            self._places.release()
            self._timer.cancel()
            self._places = None


def step_aside(request: HTTPConnection) -> None:
    """A socket or a poll calls this when all that is left for it is to wait for news."""
    turn: Turn = request.scope["turn"]
    turn.end()
