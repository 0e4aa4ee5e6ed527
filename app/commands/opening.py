"""The settings and the database, as a command needs them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from app.commands.errors import CommandError
from app.settings import Settings, SettingsError, load_settings
from app.store.database import Database, DatabaseError, migrate, opened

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
