"""Rooms, events and classes as JSON text. A room is loaded from this snapshot, never by replay."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from app.classes.document import Class
from app.games.protocol import AnyGame
from app.games.registry import GAMES
from app.houses.house import House
from app.kinds import AnyKind
from app.rooms.kinds import SINGLE
from app.rooms.match import Match, Sights
from app.rooms.room import Room

FORMAT = 2


class _Room(Room, frozen=True):
    """Names the kinds, which a room does not know."""

    kind: AnyKind = SINGLE


class _Document(msgspec.Struct):
    format: int
    room: _Room


class _ClassDocument(msgspec.Struct):
    format: int
    class_: Class = msgspec.field(name="class")


_decoder = msgspec.json.Decoder(_Document)


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def dump(room: Room) -> str:
    return as_text({"format": FORMAT, "room": room})


def load(text: str) -> Room:
    document = _decoder.decode(text)
    if document.format != FORMAT:
        raise msgspec.ValidationError(f"a room of format {document.format} needs a newer U stolu")
    room = document.room
    match = room.match and _typed(room.match, room.rules)
    kind = _house(room.kind) if isinstance(room.kind, House) else room.kind
    return replace(Room(*astuple(room)), match=match, kind=kind)


def dump_class(class_: Class) -> str:
    return as_text(_ClassDocument(FORMAT, class_))


def load_class(text: str) -> Class:
    return msgspec.json.decode(text, type=_ClassDocument).class_


def check(text: str) -> None:
    """Raises unless it is a room or a class that this release can open."""
    is_a_class = "class" in msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    (load_class if is_a_class else load)(text)


def load_events(text: str, rules: AnyGame) -> Sequence[Any]:
    events: list[Any] = msgspec.json.decode(text, type=list[rules.event_type])  # type: ignore[name-defined]
    return events


def _house(house: House) -> House:
    campaigns = {
        game: msgspec.convert(plain, legacy.campaign_type)
        for game, plain in house.campaigns.items()
        if (legacy := GAMES[game].legacy)
    }
    shelved = tuple(replace(s, match=_typed(s.match, GAMES[s.game])) for s in house.shelved)
    return replace(house, campaigns=campaigns, shelved=shelved)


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
