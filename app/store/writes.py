"""What a change writes. A new column or table is added here, and both ways of committing follow."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Table

from app.houses.house import Entry
from app.rooms.changes import Answered, Change, Finished, Move, Relinked
from app.rooms.people import Device
from app.store import documents, sums
from app.store.rooms import Stored, chronicle_row, room_row
from app.store.schema import chronicle, matches, moves

Row = dict[str, Any]


class Write(NamedTuple):
    read: Stored
    """It lands only if the room still has this link and revision."""
    room: Row
    added: dict[Table, Row]
    only_visitors: frozenset[Device]
    """With a new link, all other visits go, or the home page would hand the link to them."""


def describe(read: Stored, change: Change, draws: Sequence[int]) -> Write:
    revision, added = read.revision + 1, dict[Table, Row]()
    kind, entry, relinked = change.room.kind, change.effect(Entry), change.effect(Relinked)
    if move := change.effect(Move):
        added[moves] = {
            "room": read.id,
            "revision": revision,
            "version": change.room.version,
            "seat": move.seat,
            "action": move.action,
            "draws": documents.as_text(draws),
            "events": documents.as_text(move.events),
        }
    if entry:
        added[chronicle] = chronicle_row(read.id, entry)
    if (finished := change.effect(Finished)) and kind.is_open:
        added[matches] = {
            "room": read.id,
            "revision": revision,
            "number": entry and entry.number,
            "finished": documents.as_text(finished),
        }
    if answered := change.effect(Answered):
        added |= sums.rows_of(kind.records_in(read.id), answered)
    room = room_row(change.room, relinked.token if relinked else read.token, revision, time.time())
    return Write(read, room, added, relinked.followers if relinked else frozenset())
