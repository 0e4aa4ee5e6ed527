"""The room's document, and the questions that everything else asks of it."""

from collections.abc import Sequence, Set
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from app.classes.class_table import ClassTable
from app.games.chance import Chance
from app.games.protocol import COLOURS, AnyGame, AnyLegacy, Colour, Result, Turn
from app.games.registry import GAMES
from app.houses.house import Entry, House
from app.learning.record import FirstAnswer
from app.rooms.kinds import SINGLE, Single
from app.rooms.match import Finished, Match
from app.rooms.people import Device, Host, Knock, Note, Player

Status = Literal["lobby", "playing", "finished"]


class Room(Struct, frozen=True, omit_defaults=True, dict=True):
    game: str
    hosts: tuple[Host, ...] = ()
    players: tuple[Player, ...] = ()
    options: dict[str, str] = {}
    version: int = 0
    match: Match | None = None
    begun: int = 0
    """The version at which the latest game was started or resumed."""
    knocks: tuple[Knock, ...] = ()
    kind: Single | House | ClassTable = SINGLE
    code: str | None = None
    last_id: int = 0
    notes: tuple[Note, ...] = ()
    shut_out: tuple[Device, ...] | None = None
    """Once the link has been replaced: the room's devices that have not been here since."""
    former_link: str | None = None
    """The one that was replaced last, by which those who were at the table find the new one."""
    reactions: bool = True
    erasures: int = 0
    """How often somebody was erased. By it, a worker knows that the replays it keeps are old."""
    paused: bool = False
    """No turn is anybody's to take."""

    @property
    def house(self) -> House | None:
        return self.kind if isinstance(self.kind, House) else None

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def legacy(self) -> AnyLegacy:
        assert self.rules.legacy, "this game has no lasting part"
        return self.rules.legacy

    @property
    def campaign(self) -> Any:
        return self.house.campaign if self.house else None

    @property
    def campaigns(self) -> dict[str, Any]:
        """A house's lasting part of each game that has one, played yet or not."""
        if self.house is None:
            return {}
        kept = {**self.house.put_away, self.game: self.house.campaign}
        return {
            game.id: kept.get(game.id) or game.legacy.campaign_type()
            for game in GAMES.values()
            if game.legacy
        }

    @property
    def unsealed(self) -> tuple[str, ...]:
        """The parts of the game's static files that this room has earned."""
        return self.legacy.unsealed(self.campaign) if self.house and self.rules.legacy else ()

    @property
    def deleted(self) -> bool:
        return bool(self.house and self.house.deleted)

    @cached_property
    def seats(self) -> dict[Colour, Player]:
        """In seat order."""
        taken = {player.colour: player for player in self.players if player.seated}
        return {colour: taken[colour] for colour in COLOURS if colour in taken}

    @property
    def free(self) -> tuple[Colour, ...]:
        seats = self.seats
        return tuple(colour for colour in COLOURS if colour not in seats)

    @cached_property
    def turn(self) -> Turn | None:
        return self.rules.actions(self.match.state) if self.match else None

    @cached_property
    def result(self) -> Result | None:
        return self.rules.result(self.match.state) if self.match else None

    @property
    def winners(self) -> tuple[Colour, ...]:
        return self.rules.winners_of(self.match.state) if self.match and self.result else ()

    @cached_property
    def status(self) -> Status:
        return "lobby" if self.match is None else "finished" if self.result else "playing"

    @cached_property
    def apart_from_the_game(self) -> "Room":
        """Without all that a move changes."""
        players = tuple(replace(p, knows=None) if p.knows else p for p in self.players)
        return replace(self, match=None, version=0, players=players)

    def is_hosted_by(self, device: Device | None) -> bool:
        return any(host.device == device for host in self.hosts)

    def admits(self, device: Device) -> bool:
        return self.kind.is_open or bool(self.owned_by(device))

    def owned_by(self, device: Device | None) -> list[Player]:
        return [player for player in self.players if device and player.device == device]

    def held_by(self, device: Device | None) -> tuple[Colour, ...]:
        """The seats that a device plays, in the order in which it took them."""
        return tuple(p.colour for p in self.players if device and p.seated and p.holder == device)

    def is_led_by(self, device: Device | None, present: Set[Device]) -> bool:
        """Hosts lead. While none is there, so does any player of an open room."""
        if self.is_hosted_by(device):
            return True
        if not self.kind.is_open or any(host.device in present for host in self.hosts):
            return False
        return bool(self.owned_by(device) or self.held_by(device))

    def with_player(self, player: Player) -> "Room":
        if all(other.id != player.id for other in self.players):
            return replace(self, players=(*self.players, player))
        players = tuple(player if other.id == player.id else other for other in self.players)
        return replace(self, players=players)

    def without_player(self, player: Player) -> "Room":
        return replace(
            self,
            players=tuple(other for other in self.players if other.id != player.id),
            knocks=tuple(knock for knock in self.knocks if knock.player != player.id),
        )

    def with_game(self, game: str) -> "Room":
        """A house puts one game's lasting part away, and takes out the other's."""
        if self.house is None:
            return replace(self, game=game)
        parts = self.campaigns
        campaign = parts.pop(game, None)
        return replace(self, game=game, kind=replace(self.house, campaign=campaign, put_away=parts))

    def with_match(self, match: Match | None) -> "Room":
        begun = self.version + 1 if match and not self.match else self.begun
        return replace(self, match=match, version=self.version + 1, begun=begun)

    def with_new_id(self) -> tuple["Room", int]:
        """Ids are never used twice, so a late tap cannot hit a newcomer."""
        return replace(self, last_id=self.last_id + 1), self.last_id + 1


class Tap(Struct, frozen=True):
    """Who asks for a change, and in what circumstances."""

    device: Device
    present: Set[Device]
    chance: Chance
    unlogged_chance: Chance
    """For bots and codes. The log keeps only the draws of `chance`, which a replay needs."""
    now: float
    utc_offset: int = 0
    """Seconds by which the device's clock is ahead of UTC."""


class Move(Struct, frozen=True):
    """What the log keeps of a change to the game. One with no seat begins or ends a game."""

    seat: Colour | None
    action: str
    events: Sequence[Any] = ()


class Answered(Struct, frozen=True):
    person: int
    answer: FirstAnswer
    at: float
    """By the answering device's clock."""


class Erased(Struct, frozen=True):
    """Whose answers are to go, and whether their name goes too."""

    person: int
    name: bool = False


class Change(Struct, frozen=True):
    room: Room
    move: Move | None = None
    entry: Entry | None = None
    token: str | None = None
    """A new link, in place of the old one."""
    followers: frozenset[Device] = frozenset()
    """The devices that may be told the new link."""
    finished: Finished | None = None
    answered: Answered | None = None
    erased: Erased | None = None
    room_erased: bool = False
    """The room goes, with every row that belongs to it."""
