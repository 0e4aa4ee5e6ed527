"""A house as one device may see it."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

from msgspec import Struct

from app.games.protocol import AnyLegacy, Colour
from app.games.registry import GAMES
from app.houses import campaigns, hands
from app.houses.hands import HandsView
from app.houses.house import Entry, house_of
from app.houses.keepsakes import view as keepsakes_view
from app.houses.keepsakes.view import KeepsakesView
from app.rooms import absence, labels, meanwhile, options, seating
from app.rooms.people import Device, Player, Who
from app.rooms.residents import Person, Resident, residents
from app.rooms.room import Room
from app.rooms.scene import PublicSeat


class Line(Struct, frozen=True):
    """One finished game, as the chronicle shows it."""

    number: int
    at: int
    winner: Person | None
    """The first of the winners."""
    players: Sequence[Person]
    winners: Sequence[Person]
    game: str
    milestones: Sequence[Any]
    replays: bool


class Ceremony(Struct, frozen=True):
    """A ceremony that came in a house file, with the players of its game as they sat."""

    players: Sequence[PublicSeat]
    winners: Sequence[PublicSeat]


class SetAside(Struct, frozen=True):
    id: int
    players: Sequence[Person]
    game: str
    at: int | None


class HostDevice(Struct, frozen=True):
    id: int
    since: int | None
    people: Sequence[Person]
    """Those who play on it."""
    mine: bool
    here: bool


class HouseView(Struct, frozen=True):
    name: str
    """May be empty."""
    campaign: Any
    """The view of the lasting part of the game on the table, if it has one."""
    games: int
    is_new: bool
    """No game has been finished or set aside here yet."""
    residents: Sequence[Resident]
    latest: Sequence[Line]
    """The newest first."""
    shelved: Sequence[SetAside]
    rite: str | None
    """The action that the ceremony waits for."""
    performs: bool
    """Whether this device may take it."""
    campaigns: Mapping[str, Any]
    """The view of each game's lasting part, on the table or not."""
    keepsakes: KeepsakesView
    chosen: Mapping[str, str]
    """The room's options for the next game, which may change what a rule means."""
    stand_in: Colour | None
    """The seat that performs the ceremony, where the first winner is not at the table."""
    ceremony: Ceremony | None
    hands: HandsView | None
    """While the rite is one that all do together."""
    jar: Any
    """The view of it that the game on the table has, if any."""


def view(
    room: Room, device: Device | None, present: Set[Device], figures: Mapping[Colour, str]
) -> HouseView:
    house, called = house_of(room), labels.of_players(room, figures)
    of_each_game = {
        game.id: legacy.view(_in_todays_colours(room, game.id, legacy, campaign))
        for game, legacy, campaign in room.campaigns
    }
    rite = campaigns.rite(room)
    performs = bool(rite) and campaigns.may_perform(room, device, present)
    return HouseView(
        name=house.name,
        campaign=of_each_game.get(room.game),
        games=house.games,
        is_new=not (house.games or house.shelved),
        residents=residents(room, device, present, called),
        latest=lines(room, house.latest[::-1], figures),
        shelved=[
            SetAside(
                s.id, [_person(room, p, p.colour, figures, called) for p in s.players], s.game, s.at
            )
            for s in house.shelved
        ],
        rite=rite,
        performs=performs,
        stand_in=_stand_in(room, device if performs else None, present) if rite else None,
        ceremony=_ceremony(room, figures),
        hands=hands.view(room, device, present, called),
        keepsakes=keepsakes_view.view(room, device),
        chosen=options.of_table(room),
        campaigns=of_each_game,
        jar=meanwhile.jar(room),
    )


def _in_todays_colours(room: Room, game: str, legacy: AnyLegacy, campaign: Any) -> Any:
    """What a person has won follows them to a new colour. A former resident's stays as it was."""
    if legacy.trophies is None:
        return campaign
    colours = {person.id: person.colour for person in seating.people(room)}
    earners = house_of(room).earners.get(game, {})
    worn = {win: colours[person] for win, person in earners.items() if person in colours}
    return legacy.trophies.painted(campaign, worn)


def _stand_in(room: Room, performer: Device | None, present: Set[Device]) -> Colour | None:
    """The seat that performs the ceremony if the winner is away. A host's seat is preferred."""
    here = [p for p in room.seats.values() if not (p.bot or absence.is_away(p, present))]
    if any(winner in here for winner in campaigns.winners(room)[:1]):
        return None
    able = [player for player in here if performer in (None, player.holder)]
    able.sort(key=lambda player: not room.is_hosted_by(player.device))
    return able[0].colour if able else None


def _ceremony(room: Room, figures: Mapping[Colour, str]) -> Ceremony | None:
    entry = campaigns.ceremony_in_lobby(room)
    if entry is None:
        return None
    (line,) = lines(room, [entry], figures)
    seats = {
        colour: PublicSeat(colour, person.name, away=False, bot=None, covered=False, lent=False)
        for colour, person in zip(entry.players, line.players, strict=True)
    }
    return Ceremony(list(seats.values()), [seats[colour] for colour in entry.winners])


def host_devices(
    room: Room, device: Device, present: Set[Device], figures: Mapping[Colour, str]
) -> list[HostDevice]:
    called = labels.of_players(room, figures)
    return [
        HostDevice(
            host.id,
            host.since,
            [Person(p.id, p.colour, called[p.id]) for p in room.owned_by(host.device)],
            mine=host.device == device,
            here=host.device in present,
        )
        for host in room.hosts
    ]


def lines(
    room: Room,
    entries: Sequence[Entry],
    figures: Mapping[Colour, str],
    milestones: Mapping[int, Sequence[Any]] | None = None,
) -> list[Line]:
    called = labels.of_players(room, figures)

    def line(entry: Entry) -> Line:
        people = {s: _person(room, who, s, figures, called) for s, who in entry.players.items()}
        winners = [people[colour] for colour in entry.winners]
        first, game = next(iter(winners), None), entry.game
        told = (milestones or {}).get(entry.number, ())
        replays = not entry.unlogged and entry.rules == GAMES[game].version
        players = list(people.values())
        return Line(entry.number, entry.at, first, players, winners, game, told, replays)

    return [line(entry) for entry in entries]


def _person(
    room: Room,
    then: Who | Player,
    colour: Colour,
    figures: Mapping[Colour, str],
    called: Mapping[int, str],
) -> Person:
    """A past player with today's name and colour. A former resident's name is kept distinct."""
    for player in room.players:
        if player.id == then.id:
            return Person(then.id, player.colour, called[then.id])
    living = (called[player.id] for player in seating.people(room))
    return Person(then.id, colour, labels.apart(then.name or figures[colour], living))
