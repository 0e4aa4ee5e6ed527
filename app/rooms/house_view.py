"""A house as one device may see it."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

from msgspec import Struct

from app.games.protocol import Colour
from app.rooms import legacy, seating
from app.rooms.room import Device, Entry, House, Player, Room, Who


class Person(Struct, frozen=True):
    id: int
    colour: Colour
    name: str


class Resident(Person, frozen=True):
    given_name: str
    seated: bool
    mine: bool
    wins: int


class Line(Struct, frozen=True):
    """Of the chronicle."""

    number: int
    at: int
    winner: Person
    players: Sequence[Person]


class SetAside(Struct, frozen=True):
    id: int
    players: Sequence[Person]


class HouseView(Struct, frozen=True):
    name: str
    """May be empty."""
    campaign: Any
    """The game's view of it."""
    games: int
    residents: Sequence[Resident]
    latest: Sequence[Line]
    """The newest first."""
    shelved: Sequence[SetAside]
    rite: str | None
    """The action that the ceremony waits for."""
    performs: bool
    """Whether this device may take it."""


def view(
    room: Room,
    house: House,
    device: Device | None,
    present: Set[Device],
    figures: Mapping[Colour, str],
) -> HouseView:
    def resident(p: Player) -> Resident:
        name, mine = p.name or figures[p.colour], device is not None and p.device == device
        return Resident(p.id, p.colour, name, p.name, p.seated, mine, p.wins)

    rite = legacy.rite(room)
    return HouseView(
        name=house.name,
        campaign=room.legacy.view(house.campaign),
        games=house.games,
        residents=[resident(player) for player in seating.people(room)],
        latest=lines(room, house.latest[::-1], figures),
        shelved=[
            SetAside(s.id, [_person(room, p, p.colour, figures) for p in s.players])
            for s in house.shelved
        ],
        rite=rite,
        performs=bool(rite) and legacy.may_perform(room, device, present),
    )


def lines(room: Room, entries: Sequence[Entry], figures: Mapping[Colour, str]) -> list[Line]:
    def line(entry: Entry) -> Line:
        people = {seat: _person(room, who, seat, figures) for seat, who in entry.players.items()}
        return Line(entry.number, entry.at, people[entry.winner], list(people.values()))

    return [line(entry) for entry in entries]


def _person(
    room: Room, then: Who | Player, colour: Colour, figures: Mapping[Colour, str]
) -> Person:
    """By today's name, where they still live here."""
    name = next((player.name for player in room.players if player.id == then.id), then.name)
    return Person(then.id, colour, name or figures[colour])
