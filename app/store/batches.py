"""Lets many rooms share one round trip to the database."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

LARGEST_BATCH = 200
"""A notification of this many rooms still fits PostgreSQL's 8,000 bytes."""

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batches(Generic[Item, Result]):
    """An item that comes alone goes at once. Those that come while a batch is under way share the
    next one. `work` gives a result for each item, in the same order."""

    def __init__(self, work: Callable[[list[Item]], Awaitable[Sequence[Result]]]) -> None:
        self._work = work
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._working: asyncio.Task[None] | None = None

    def add(self, item: Item) -> Awaitable[Result]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        self._working = self._working or asyncio.create_task(self._work_through())
        return done

    async def _work_through(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            try:
                results = await self._work([item for item, _done in batch])
            except Exception as failure:
                for _item, done in batch:
                    if not done.cancelled():
                        done.set_exception(failure)
            else:
                for (_item, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        done.set_result(result)
        self._working = None
