"""Reading what has become of rooms since a worker last knew them: many rooms in one query."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from app.rooms import ages
from app.store import documents
from app.store.batches import Batches
from app.store.database import Database
from app.store.rooms import REMEMBERED_MOVES, Stored

# A document comes only if it is newer, and then once for each move since.
_QUERY = """
    SELECT known.place, rooms.id, rooms.revision,
        CASE WHEN rooms.revision > known.revision THEN rooms.document END,
        moves.revision, moves.seat, moves.events
    FROM {known}
    JOIN rooms ON rooms.token = known.token
    LEFT JOIN {moves}
"""
_SINCE = f"""moves.room = rooms.id AND moves.revision > known.revision
    AND moves.revision > rooms.revision - {REMEMBERED_MOVES}"""
# With a plain join, PostgreSQL would read the whole log of a family's few rooms each time.
_ON_POSTGRESQL = _QUERY.format(
    known="unnest($1::text[], $2::int[]) WITH ORDINALITY AS known (token, revision, place)",
    moves=f"""LATERAL (
        SELECT * FROM moves WHERE {_SINCE} ORDER BY moves.revision LIMIT {REMEMBERED_MOVES}
    ) AS moves ON true""",
)
_ON_SQLITE = _QUERY.format(
    known="""(
        SELECT key + 1 AS place, json_extract(value, '$[0]') AS token,
            json_extract(value, '$[1]') AS revision
        FROM json_each(?)
    ) AS known""",
    moves=f"moves ON {_SINCE}",
)


class News(NamedTuple):
    stored: Stored
    events: list[tuple[int, Sequence[Any]]]
    """The events of the moves that were missed, by revision. All are of the present game."""


class Reader:
    """Reads in batches. A query begins after it was asked for, so no answer is out of date."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = Batches(self._read_batch)

    async def since(self, known: Stored) -> News | None:
        """The room as it is now. None if its link has gone, or a restore has turned it back."""
        rows = await self._batches.add(known)
        if not rows or rows[0][2] < known.revision:
            return None
        _place, room_id, revision, document, *_move = rows[0]
        if document is None:
            return News(known, [])
        room, events = ages.as_of(documents.load(document), time.time()), []
        for *_room, at, seat, told in sorted(rows, key=lambda row: row[4] or 0, reverse=True):
            if seat is None or room.match is None:
                break
            events.append((at, documents.load_events(told, room.rules)))
        return News(Stored(room_id, known.token, revision, room), events[::-1])

    async def _read_batch(self, known: list[Stored]) -> list[list[Sequence[Any]]]:
        found: list[list[Sequence[Any]]] = [[] for _ in known]
        for row in await self._rows(known):
            found[row[0] - 1].append(row)
        return found

    async def _rows(self, known: list[Stored]) -> Sequence[Sequence[Any]]:
        tokens, revisions = [each.token for each in known], [each.revision for each in known]
        if not self._database.on_sqlite:
            return await self._database.read_directly(_ON_POSTGRESQL, tokens, revisions)
        pairs = msgspec.json.encode(list(zip(tokens, revisions, strict=True))).decode()
        async with self._database.connect() as connection:
            return (await connection.exec_driver_sql(_ON_SQLITE, (pairs,))).all()
