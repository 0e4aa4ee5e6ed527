"""The houses for the owner's page: a page at a time, and found by name."""

from typing import NamedTuple
from unicodedata import combining, normalize

import msgspec
from sqlalchemy import select

from app.store.database import Database
from app.store.houses import Listed
from app.store.rooms import as_stored
from app.store.schema import rooms

ON_A_PAGE = 24
_READ_AT_A_TIME = 200
"""Small enough that moves are served between two reads."""


class FoundHouses(NamedTuple):
    houses: list[Listed]
    total: int
    page: int
    pages: int


class _Named(msgspec.Struct):
    name: str = ""


class _Room(msgspec.Struct):
    kind: _Named
    players: list[_Named] = []


class _Document(msgspec.Struct):
    """The part of a room's document that a search needs."""

    room: _Room


async def search(database: Database, sought: str, page: int) -> FoundHouses:
    """The last used first. A page past either end is the nearest one."""
    query = select(rooms.c.id).where(rooms.c.house).order_by(rooms.c.touched_at.desc(), rooms.c.id)
    async with database.connect() as connection:
        ids = list(await connection.scalars(query))
    if words := plain(sought).split():
        ids = await _named(database, ids, words)
    pages = max(-(-len(ids) // ON_A_PAGE), 1)
    page = min(max(page, 1), pages)
    shown = ids[(page - 1) * ON_A_PAGE : page * ON_A_PAGE]
    async with database.connect() as connection:
        rows = await connection.execute(select(rooms).where(rooms.c.id.in_(shown)))
    in_order = sorted(rows, key=lambda row: shown.index(row.id))
    listed = [Listed(as_stored(row), row.touched_at) for row in in_order]
    return FoundHouses(listed, len(ids), page, pages)


async def _named(database: Database, ids: list[int], words: list[str]) -> list[int]:
    """The houses that have every word in their own name or in a person's."""
    found = set()
    for first in range(0, len(ids), _READ_AT_A_TIME):
        some = rooms.c.id.in_(ids[first : first + _READ_AT_A_TIME])
        async with database.connect() as connection:
            rows = await connection.execute(select(rooms.c.id, rooms.c.document).where(some))
        for row in rows:
            room = msgspec.json.decode(row.document, type=_Document).room
            names = plain(" ".join(each.name for each in (room.kind, *room.players)))
            if all(word in names for word in words):
                found.add(row.id)
    return [each for each in ids if each in found]


def plain(text: str) -> str:
    """So that "novaku" finds "U Nováků"."""
    return "".join(c for c in normalize("NFKD", text.casefold()) if not combining(c))
