import asyncio

import pytest

from app.store.database import migrate, opened


@pytest.fixture
def on_database(database_url):
    """Runs a coroutine function on an empty database, with no server."""

    async def run(work):
        async with opened(database_url) as database:
            await migrate(database)
            await work(database)

    return lambda work: asyncio.run(run(work))
