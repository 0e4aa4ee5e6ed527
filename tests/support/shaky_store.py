"""A real database whose writes fail when a seeded chance says so."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import Database, DatabaseError

BEFORE, DURING, AFTER, LATE = (
    "before a commit",
    "during a commit",
    "after a commit",
    "a late commit",
)
READ = "a read"
ROUNDS_TO_REST = 10
"""Of the event loop: more than a task needs to get from one answer to its next query."""


class Fate:
    """Draws the faults of every worker, and counts them."""

    def __init__(self, seed: int) -> None:
        self.luck = random.Random(seed)
        self.faults = Counter[str]()
        self.calm = True
        self.given_up: list[Callable[[], Awaitable[object]]] = []
        """Writes that were reported as failed, and are still on their way to the database."""
        self._queue = asyncio.Lock()

    @asynccontextmanager
    async def in_turn(self) -> AsyncIterator[None]:
        """One query at a time, once all other tasks wait. Or else the quicker of a read and a
        write would draw the next fault, and no seed would give the same run twice."""
        async with self._queue:
            for _ in range(ROUNDS_TO_REST):
                await asyncio.sleep(0)
            yield

    def strikes(self, chance: float, *kinds: str) -> str | None:
        if self.calm or self.luck.random() >= chance:
            return None
        self.faults[kind := self.luck.choice(kinds)] += 1
        return kind


class ShakyDatabase(Database):
    def __init__(self, url: str, fate: Fate) -> None:
        super().__init__(url)
        self._fate = fate

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        fault = self._fate.strikes(0.5, BEFORE, DURING, AFTER)
        self._fail_if(fault == BEFORE)
        async with super().transaction() as connection:
            yield connection
            self._fail_if(fault == DURING)
        self._fail_if(fault == AFTER)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        self._fail_if(self._fate.strikes(0.1, READ))
        async with self._fate.in_turn(), super().connect() as connection:
            yield connection

    async def fetch_directly(self, statement: str, *values: object) -> Any:
        write = partial(super().fetch_directly, statement, *values)
        fault = self._fate.strikes(0.5, BEFORE, DURING, AFTER, LATE)
        if fault == LATE:
            self._fate.given_up.append(write)
        elif fault == DURING:
            await super().fetch_directly("BEGIN")
            await write()
            await super().fetch_directly("ROLLBACK")
        elif fault != BEFORE:
            landed = await write()
        self._fail_if(fault)
        return landed

    async def read_directly(self, statement: str, *values: object) -> list[Any]:
        self._fail_if(self._fate.strikes(0.1, READ))
        return await super().read_directly(statement, *values)

    async def _directly(self, *query: Any) -> list[Any]:
        async with self._fate.in_turn():
            return await super()._directly(*query)

    def _fail_if(self, struck: object) -> None:
        if struck:
            raise self._failed(DatabaseError("a planned fault"))
