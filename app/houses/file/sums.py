"""The children's records in the host's file."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from app.houses.file import text
from app.houses.file.shapes import LARGEST, agrees
from app.learning import learner, questions
from app.learning.learner import Learner
from app.learning.record import Record
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room

_MOST_ANSWERS = 2**30
_LAST_WEEK = 60_000


class _Child(Struct, forbid_unknown_fields=True):
    knows: Learner | None
    record: Record


def written(room: Room, records: Mapping[int, Record]) -> dict[str, Any]:
    children = {
        player.id: {"knows": player.knows, "record": _shortened(records[player.id])}
        for player in room.players
        if player.id in records
    }
    return {"sums": text.pack(children)} if children else {}


def _shortened(record: Record) -> dict[str, Any]:
    """Most tallies have no helped answer, and go without that last number."""
    return {
        name: {key: tally if tally.helped else tally[:-1] for key, tally in tallies.items()}
        for name, tallies in asdict(record).items()
    }


def read(room: Room, packed: str, ids: Mapping[int, int]) -> tuple[Room, dict[int, Record]]:
    try:
        plain = text.unpack(packed, 4 * LARGEST, "sums") if packed else {}
        children = msgspec.convert(plain, dict[int, _Child], str_keys=True)
    except (ValueError, msgspec.ValidationError):
        raise RefusalError(Reason.FILE_INCONSISTENT, "sums") from None
    people = {player.id: player for player in room.players if not player.bot}
    for number, child in children.items():
        agrees(ids.get(number) in people and _is_possible(child), "sums")
        room = room.with_player(replace(people[ids[number]], knows=child.knows))
    return room, {ids[number]: child.record for number, child in children.items()}


def _is_possible(child: _Child) -> bool:
    tallies = [*child.record.sums.values(), *child.record.weeks.values()]
    return (
        (child.knows is None or learner.is_possible(child.knows))
        and all(map(questions.is_known, child.record.sums))
        and all(0 <= week < _LAST_WEEK for week in child.record.weeks)
        and all(
            0 <= run <= right <= right + helped <= asked < _MOST_ANSWERS and asked
            for asked, right, run, helped in tallies
        )
    )
