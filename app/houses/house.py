"""What a room keeps from evening to evening, once it is a family's house."""

from typing import TYPE_CHECKING, Any

from msgspec import Struct

from app.games.protocol import Colour
from app.houses.keepsakes.belongings import Belongings
from app.rooms.kinds import Kind
from app.rooms.match import Match
from app.rooms.people import Player, Who

if TYPE_CHECKING:
    from app.rooms.room import Room


class Shelved(Struct, frozen=True):
    """A game that has been set aside, with its players as they sat."""

    id: int
    match: Match
    players: tuple[Player, ...]
    game: str = ""


class Entry(Struct, frozen=True, omit_defaults=True):
    """A finished game in a house's chronicle."""

    number: int
    at: int
    """Seconds since 1970."""
    winner: Colour | None
    """The first of the winners."""
    players: dict[Colour, Who]
    game: str = ""
    also_won: tuple[Colour, ...] = ()
    unlogged: bool = False
    """The log lacks some of its moves, so it cannot be watched again."""
    rules: int = 1
    """The version of the rules that it was played by."""

    @property
    def winners(self) -> tuple[Colour, ...]:
        return (self.winner, *self.also_won) if self.winner else ()


class House(Kind, frozen=True, tag="house"):
    name: str
    campaign: Any
    """The lasting part of the game on the table, if it has one. `Room.campaigns` has them all."""
    latest: tuple[Entry, ...] = ()
    """The chronicle's last few entries. The rest stay out of the document, so it never grows."""
    shelved: tuple[Shelved, ...] = ()
    deleted: bool = False
    put_away: dict[str, Any] = {}
    """The other games' lasting parts."""
    keepsakes: dict[int, Belongings] = {}
    """By person."""
    id: str = ""
    """The house's own, on any server and under any link. A copy made from a file gets another."""
    key: str = ""
    """The secret in the parents' key link. It gets both when it is first stored."""
    ceremony_in_lobby: bool = False
    """The last game's ceremony came in a file. It has the screen until the family goes on."""

    @property
    def games(self) -> int:
        return self.latest[-1].number if self.latest else 0

    def lasts(self, room: "Room") -> bool:
        """Once anybody has played. The version moves when a game starts, and a house from a file
        may bring games or only sums."""
        played = room.version or self.games or any(player.knows for player in room.players)
        return bool(played) and not self.deleted
