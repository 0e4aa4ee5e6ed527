"""The room's document, and the questions that everything else asks of it."""

from collections.abc import Sequence, Set
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import COLOURS, AnyGame, Colour, Result, Turn
from app.games.registry import GAMES

Device = str
"""The hash of a browser's cookie."""
Status = Literal["lobby", "playing", "finished"]


class Player(Struct, frozen=True, omit_defaults=True):
    id: int
    colour: Colour
    name: str = ""
    """Empty for a player who goes by their figure's name."""
    device: Device | None = None
    little: bool = False
    """A small child, for whom the options default to their helps."""
    options: dict[str, str] = {}


class Match(Struct, frozen=True, omit_defaults=True):
    """One game in play. Only the game looks inside its state."""

    state: Any


class Room(Struct, frozen=True, omit_defaults=True):
    game: str
    host: Device
    players: tuple[Player, ...] = ()
    options: dict[str, str] = {}
    version: int = 0
    match: Match | None = None

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def seats(self) -> dict[Colour, Player]:
        """In seat order."""
        taken = {player.colour: player for player in self.players}
        return {colour: taken[colour] for colour in COLOURS if colour in taken}

    @property
    def free(self) -> tuple[Colour, ...]:
        seats = self.seats
        return tuple(colour for colour in COLOURS if colour not in seats)

    @property
    def turn(self) -> Turn | None:
        return self.rules.actions(self.match.state) if self.match else None

    @property
    def result(self) -> Result | None:
        return self.rules.result(self.match.state) if self.match else None

    @property
    def status(self) -> Status:
        return "lobby" if self.match is None else "finished" if self.result else "playing"

    def held_by(self, device: Device | None) -> tuple[Colour, ...]:
        """The seats that a device plays, in the order in which it took them."""
        return tuple(p.colour for p in self.players if device and p.device == device)

    def is_led_by(self, device: Device | None, present: Set[Device]) -> bool:
        """The host leads. While they are away, so does anybody seated."""
        return device == self.host or (self.host not in present and bool(self.held_by(device)))

    def with_player(self, player: Player) -> "Room":
        if all(other.id != player.id for other in self.players):
            return replace(self, players=(*self.players, player))
        players = tuple(player if other.id == player.id else other for other in self.players)
        return replace(self, players=players)


class Tap(Struct, frozen=True):
    """Who asks for a change, and in what circumstances."""

    device: Device
    present: Set[Device]
    chance: Chance


class Move(Struct, frozen=True):
    """What the log keeps of a change to the game."""

    seat: Colour | None
    action: str
    events: Sequence[Any] = ()


class Change(Struct, frozen=True):
    room: Room
    move: Move | None = None
