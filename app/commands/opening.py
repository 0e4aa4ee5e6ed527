"""The settings and the database, as a command needs them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import TypeVar

from app.commands.errors import CommandError
from app.settings import Settings, SettingsError, load_settings
from app.store import locks
from app.store.database import Database, DatabaseError, checkpoint, migrate, opened

T = TypeVar("T")


def settings() -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        raise CommandError(str(error)) from error


def on_database(url: str, work: Callable[[Database], Awaitable[T]], *, as_it_is: bool = False) -> T:
    """Does the work on the database, which is migrated first unless it is wanted `as_it_is`."""

    async def run() -> T:
        async with opened(url) as database:
            if not as_it_is:
                await migrate(database)
            return await work(database)

    try:
        return asyncio.run(run())
    except DatabaseError as error:
        raise CommandError(str(error)) from error


@contextmanager
def served(url: str, address: str) -> Iterator[None]:
    """Locks the database for a server at that address. Afterwards it empties SQLite's log into its
    file, however the server ended."""

    @asynccontextmanager
    async def held() -> AsyncIterator[None]:
        async with opened(url) as database, locks.serving(database, address):
            await database.close()
            try:
                yield
            finally:
                await checkpoint(database)

    # The lock needs an event loop, which is paused while the server runs its own.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            runner.run(stack.enter_async_context(held()))
            try:
                yield
            finally:
                runner.run(stack.aclose())
        except (DatabaseError, locks.InUseError) as error:
            raise CommandError(str(error)) from error
