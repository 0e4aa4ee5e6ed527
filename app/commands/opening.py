"""The settings and the database, as a command needs them."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from app.commands.errors import CommandError
from app.settings import Settings, SettingsError, load_settings
from app.store.database import Database, DatabaseError, migrate

T = TypeVar("T")


def settings() -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        raise CommandError(str(error)) from error


def on_database(url: str, work: Callable[[Database], Awaitable[T]]) -> T:
    """Migrates the database, and does the work on it."""

    async def run() -> T:
        await migrate(url)
        database = Database(url, patience=None)
        try:
            return await work(database)
        finally:
            await database.close()

    try:
        return asyncio.run(run())
    except DatabaseError as error:
        raise CommandError(str(error)) from error
