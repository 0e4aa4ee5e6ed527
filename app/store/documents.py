"""Rooms, events and classes as JSON text. A room is loaded from this snapshot, never by replay."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from app.classes.document import Class
from app.games.protocol import AnyGame
from app.games.registry import GAMES
from app.houses.house import House
from app.rooms.match import Match, Sights
from app.rooms.room import Room

FORMAT = 2


class _Document(msgspec.Struct):
    format: int
    room: Room


class _ClassDocument(msgspec.Struct):
    format: int
    class_: Class = msgspec.field(name="class")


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
    match = room.match and _typed(room.match, room.rules)
    kind = _house(room.house, room.game) if room.house else room.kind
    return replace(room, match=match, kind=kind)


def dump_class(class_: Class) -> str:
    return as_text(_ClassDocument(FORMAT, class_))


def load_class(text: str) -> Class:
    return msgspec.json.decode(text, type=_ClassDocument).class_


def check(text: str) -> None:
    """Raises unless it is a room or a class that this release can open."""
    (load_class if "class" in msgspec.json.decode(text, type=dict[str, msgspec.Raw]) else load)(
        text
    )


def load_events(text: str, rules: AnyGame) -> Sequence[Any]:
    events: list[Any] = msgspec.json.decode(text, type=list[rules.event_type])  # type: ignore[name-defined]
    return events


def _house(house: House, on_the_table: str) -> House:
    def part(game: str, plain: object) -> Any:
        legacy = GAMES[game].legacy
        return (
            msgspec.convert(plain, legacy.campaign_type) if legacy and plain is not None else None
        )

    # What names no game was stored when a house had only the one on its table.
    shelved = [replace(each, game=each.game or on_the_table) for each in house.shelved]
    return replace(
        house,
        campaign=part(on_the_table, house.campaign),
        put_away={game: part(game, plain) for game, plain in house.put_away.items()},
        latest=tuple(replace(entry, game=entry.game or on_the_table) for entry in house.latest),
        shelved=tuple(replace(s, match=_typed(s.match, GAMES[s.game])) for s in shelved),
    )


def _typed(match: Match, rules: AnyGame) -> Match:
    def memory(plain: object) -> Any:
        return msgspec.convert(plain, rules.memory_type)

    return replace(
        match,
        state=msgspec.convert(match.state, rules.state_type),
        memories={seat: memory(plain) for seat, plain in match.memories.items()},
        sights={
            s: Sights(memory(two.owner), memory(two.stand_in)) for s, two in match.sights.items()
        },
    )
