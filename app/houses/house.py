"""What a room keeps from evening to evening, once it is a family's house."""

from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Colour
from app.games.registry import GAMES
from app.houses.keepsakes import offers
from app.houses.keepsakes.belongings import Belongings
from app.houses.keepsakes.household import Household
from app.rooms.changes import Change, Effect
from app.rooms.codes import new_secret
from app.rooms.kinds import Kind
from app.rooms.match import Match
from app.rooms.people import Player, Who
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room

ENTRIES_AT_HAND = 3


class Shelved(Struct, frozen=True):
    """A game that has been set aside, with its players as they sat."""

    id: int
    match: Match
    players: tuple[Player, ...]
    game: str
    at: int | None = None
    """When it was set aside, in seconds since 1970. The first release did not note that."""


class Entry(Effect, frozen=True, omit_defaults=True):
    """A finished game in a house's chronicle."""

    number: int
    at: int
    """Seconds since 1970."""
    winners: tuple[Colour, ...]
    players: dict[Colour, Who]
    game: str
    unlogged: bool = False
    """The log lacks some of its moves, so it cannot be watched again."""
    rules: int = 1
    """The version of the rules that it was played by."""


class Hands(Struct, frozen=True, omit_defaults=True):
    """How far the table has come with a rite that all do together."""

    chosen: str = ""
    """The winner's action, where the rite has several."""
    lent: tuple[Colour, ...] = ()


class House(Kind, frozen=True, tag="house"):
    has_residents: ClassVar[bool] = True

    name: str
    campaigns: dict[str, Any] = {}
    """The lasting part of each game that has been played here."""
    latest: tuple[Entry, ...] = ()
    """The chronicle's last few entries. The rest stay out of the document, so it never grows."""
    shelved: tuple[Shelved, ...] = ()
    deleted: bool = False
    keepsakes: dict[int, Belongings] = {}
    """By person."""
    id: str = ""
    """The house's own, on any server and under any link. A copy made from a file gets another."""
    key: str = ""
    """The secret in the parents' key link. It gets both when it is first stored."""
    ceremony_in_lobby: bool = False
    """The last game's ceremony came in a file. It has the screen until the family goes on."""
    hands: Hands = Hands()
    earners: dict[str, dict[int, int]] = {}
    """By game: the person behind each win that its campaign has on show."""

    @property
    def games(self) -> int:
        return self.latest[-1].number if self.latest else 0

    def lasts(self, room: Room) -> bool:
        """Once anybody has played. The version moves when a game starts, and a house from a file
        may bring games or only sums."""
        played = room.version or self.games or any(player.knows for player in room.players)
        return bool(played) and not self.deleted

    def is_deleted(self) -> bool:
        return self.deleted

    def campaign(self, game: str) -> Any:
        legacy = GAMES[game].legacy
        return legacy and (self.campaigns.get(game) or legacy.campaign_type())

    def credit(self, room: Room, now: float) -> Change:
        """Writes the game into the chronicle and the campaign, and owes each player a present."""
        assert room.match
        match, players = room.match, {c: Who(p.id, p.name) for c, p in room.seats.items()}
        entry = Entry(
            self.games + 1, int(now), room.winners, players, room.game, match.unlogged, match.rules
        )
        if legacy := room.rules.legacy:
            if meanwhile := room.rules.meanwhile:
                campaign, left = meanwhile.spend(room.campaign, room.jar)
                room = replace(with_campaign(room, campaign), jar=left)
            room = with_campaign(room, legacy.after(room.campaign, match.state))
            room = _with_earner(room, self.campaign(room.game))
        for winner in [room.seats[colour] for colour in entry.winners]:
            room = room.with_player(replace(winner, wins=winner.wins + 1))
        people = [player.id for player in room.seats.values() if not player.bot]
        keepsakes = offers.owe(household_of(room), people, now).belongings
        latest = (*self.latest, entry)[-ENTRIES_AT_HAND:]
        return Change(with_house(room, latest=latest, keepsakes=keepsakes), (entry,))

    def relinked(self, chance: Chance) -> Self:
        return replace(self, key=new_secret(chance))


def house_of(room: Room) -> House:
    if not isinstance(room.kind, House):
        raise RefusalError(Reason.NOT_A_HOUSE)
    return room.kind


def with_house(room: Room, **changes: object) -> Room:
    return replace(room, kind=replace(house_of(room), **changes))


def with_campaign(room: Room, campaign: object) -> Room:
    """The room with a new campaign for the game that is on the table."""
    return with_house(room, campaigns={**house_of(room).campaigns, room.game: campaign})


def _with_earner(room: Room, before: object) -> Room:
    """Notes whose the last win was, if it has gone on show since the campaign was `before`."""
    trophies, earners = room.rules.legacy and room.rules.legacy.trophies, house_of(room).earners
    if not (trophies and room.winners):
        return room
    new = set(trophies.wins(room.campaign)) - set(trophies.wins(before))
    own = earners.get(room.game, {}) | dict.fromkeys(new, room.seats[room.winners[0]].id)
    return with_house(room, earners={**earners, room.game: own})


def household_of(room: Room) -> Household:
    campaigns = room.campaigns
    return Household(
        house_of(room).keepsakes,
        {name: game.folder for game, legacy, each in campaigns for name in legacy.rooms(each)},
        any(legacy.rarities(each) for _game, legacy, each in campaigns),
    )
