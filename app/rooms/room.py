"""The room's document, and the questions that everything else asks of it."""

from collections.abc import Set
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import COLOURS, AnyGame, AnyLegacy, Colour, Option, Result, Turn
from app.games.registry import GAMES
from app.rooms.kinds import SINGLE, Kind
from app.rooms.match import Match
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
    kind: Kind = SINGLE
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
    taken: tuple[str, ...] = ()
    """Marks of the latest taps other than moves, by which one that comes again is known."""
    jar: int = 0
    """Right answers given meanwhile, which no campaign has spent yet."""

    @cached_property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def campaign(self) -> Any:
        """The lasting part of the game on the table, if there is one."""
        return self.kind.campaign(self.game)

    @cached_property
    def offered(self) -> tuple[Option, ...]:
        return self.rules.options(self.campaign)

    @property
    def campaigns(self) -> list[tuple[AnyGame, AnyLegacy, Any]]:
        """Each game that has a lasting part here, with that part's rules and its state."""
        return [
            (game, game.legacy, campaign)
            for game in GAMES.values()
            if game.legacy and (campaign := self.kind.campaign(game.id)) is not None
        ]

    @property
    def marks(self) -> dict[str, int]:
        """How far all its campaigns have come."""
        marks = (legacy.marks(campaign) for _game, legacy, campaign in self.campaigns)
        return {name: number for each in marks for name, number in each.items()}

    @property
    def unsealed(self) -> tuple[str, ...]:
        """The parts of the game's static files that this room has earned."""
        legacy, campaign = self.rules.legacy, self.campaign
        return legacy.unsealed(campaign) if legacy and campaign is not None else ()

    @property
    def deleted(self) -> bool:
        return self.kind.is_deleted()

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
        """The room without what a move or a sum changes, for telling whether more has changed."""
        players = tuple(replace(p, knows=None) if p.knows else p for p in self.players)
        return replace(self, match=None, version=0, players=players, taken=(), jar=0)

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

    def with_match(self, match: Match | None) -> "Room":
        begun = self.version + 1 if match and not self.match else self.begun
        return replace(self, match=match, version=self.version + 1, begun=begun)

    def with_new_id(self) -> tuple["Room", int]:
        """Takes the next id. None is used twice, so a late tap cannot hit a newcomer."""
        return replace(self, last_id=self.last_id + 1), self.last_id + 1
