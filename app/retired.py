"""Released names that the project no longer needs. `released.py` leads to them."""

from collections.abc import Sequence
from typing import Any

from starlette.requests import Request

from app.store.catching_up import Reader
from app.store.database import Database
from app.store.rooms import Stored
from app.web.guards.forms import read_upload


async def read_file(request: Request, name: str, largest: int) -> bytes:
    return (await read_upload(request, name, largest))[0]


async def events_since(
    database: Database, stored: Stored, revision: int
) -> list[tuple[int, Sequence[Any]]]:
    news = await Reader(database).since(stored._replace(revision=revision))
    return [told for told in news.events if told[0] <= stored.revision] if news else []
