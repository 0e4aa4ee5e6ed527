"""What a room keeps from evening to evening, once it is a family's house."""

from typing import Any

from msgspec import Struct

from app.games.protocol import Colour
from app.rooms.match import Match
from app.rooms.people import Player


class Shelved(Struct, frozen=True):
    """A game that has been set aside, with its players as they sat."""

    id: int
    match: Match
    players: tuple[Player, ...]


class Who(Struct, frozen=True):
    id: int
    name: str


class Entry(Struct, frozen=True):
    """A finished game in a house's chronicle."""

    number: int
    at: int
    """Seconds since 1970."""
    winner: Colour
    players: dict[Colour, Who]


class House(Struct, frozen=True, omit_defaults=True):
    name: str
    campaign: Any
    latest: tuple[Entry, ...] = ()
    """The chronicle's last few entries. The rest stay out of the document, so it never grows."""
    shelved: tuple[Shelved, ...] = ()
    deleted: bool = False

    @property
    def games(self) -> int:
        return self.latest[-1].number if self.latest else 0
