"""A room and its events as JSON text. A room is loaded from this snapshot, never by replay."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from app.games.protocol import AnyGame
from app.rooms.match import Match, Sights
from app.rooms.room import Room

FORMAT = 1


class _Document(msgspec.Struct):
    format: int
    room: Room


_decoder = msgspec.json.Decoder(_Document)


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def dump(room: Room) -> str:
    return as_text(_Document(FORMAT, room))


def load(text: str) -> Room:
    document = _decoder.decode(text)
    if document.format != FORMAT:
        raise msgspec.ValidationError(f"a room of format {document.format} needs a newer U stolu")
    room = document.room
    house = room.house and replace(
        room.house,
        campaign=msgspec.convert(room.house.campaign, room.legacy.campaign_type),
        shelved=tuple(replace(s, match=_typed(s.match, room.rules)) for s in room.house.shelved),
    )
    return replace(room, match=room.match and _typed(room.match, room.rules), house=house)


def load_events(text: str, rules: AnyGame) -> Sequence[Any]:
    events: list[Any] = msgspec.json.decode(text, type=list[rules.event_type])  # type: ignore[name-defined]
    return events


def _typed(match: Match, rules: AnyGame) -> Match:
    def memory(plain: object) -> Any:
        return msgspec.convert(plain, rules.memory_type)

    return Match(
        msgspec.convert(match.state, rules.state_type),
        {seat: memory(plain) for seat, plain in match.memories.items()},
        {seat: Sights(memory(s.owner), memory(s.stand_in)) for seat, s in match.sights.items()},
    )
