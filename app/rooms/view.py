"""A room as one device may see it. Every page and message is rendered from this alone."""

from collections.abc import Mapping, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import FEWEST_PLAYERS, Colour, Level
from app.rooms import absence, difficulty, knocks, labels, notes, options, scene, seating
from app.rooms.difficulty import Difficulty
from app.rooms.kinds import Kind
from app.rooms.people import NOBODY, Device, Knock, Note
from app.rooms.play import why_not_remove
from app.rooms.residents import Person, Resident, residents
from app.rooms.room import Room, Status
from app.rooms.scene import Play, PublicSeat, Scene


class Choice(Struct, frozen=True):
    name: str
    values: tuple[str, ...]
    chosen: str


class Seat(PublicSeat, frozen=True):
    id: int
    given_name: str
    """What the player typed, which may be nothing."""
    mine: bool
    host: bool
    little: bool
    options: Sequence[Choice]
    """While they can be changed."""
    removable: bool
    """By this device."""
    left: bool
    age: int | None
    again: bool
    """They have asked for another game."""
    ageless: bool
    """A person whose age nobody has given."""
    difficulty: Difficulty | None
    """While it can be changed, in a game that has easier and harder ways."""


class Call(Struct, frozen=True):
    """A knock that this device has made, or may answer."""

    id: int
    player: Person | None
    """Whose seat is asked for. With none, somebody with the code asks to come in."""
    asker: Sequence[Person]
    """Those who play on the device that asks."""
    mine: bool
    picture: str
    """What the device shows, if it has no code."""


class RoomView(Struct, frozen=True):
    game: str
    folder: str
    status: Status
    version: int
    seats: Mapping[Colour, Seat]
    free: tuple[Colour, ...]
    held: tuple[Colour, ...]
    """This device's seats, in the order in which it took them."""
    voices: tuple[Colour, ...]
    """The seats that this device sounds for: its own, and on one device the bots'."""
    hosts: bool
    leads: bool
    """May start, call a rematch and set the room's options."""
    enough: bool
    """Whether there are enough players for a game."""
    options: Sequence[Choice]
    """In the lobby."""
    shared: tuple[Choice, ...]
    """In the lobby: those, and each switch that every seat has on."""
    variants: tuple[str, ...]
    """The names of those options that the game has outside a house too."""
    seats_next: bool
    """Whether a newcomer would have a seat in the next game."""
    play: Play | None
    scene: Scene | None
    """While the game is played."""
    order: tuple[Colour, ...]
    """Once the game is over: the winner first."""
    code: str | None
    calls: Sequence[Call]
    marks: Mapping[str, int]
    unsealed: tuple[str, ...]
    kind: type[Kind]
    facts: Mapping[str, object]
    """What the templates of its kind need."""
    people: Sequence[Resident]
    """Seated or not, without the bots."""
    note: Note | None
    winners: tuple[Colour, ...]
    bot_levels: tuple[Level, ...]
    reactions: bool
    paused: bool
    badges: Mapping[int, int]
    """By person, for those who have one."""
    house: object = None
    """In a house, `app/kinds.py` adds its view."""


def with_the_viewer(
    room: Room, device: Device | None, present: Set[Device]
) -> tuple[Room, Set[Device]]:
    """Counts the viewing device as present, even before its socket has connected."""
    if device is None or device in present:
        return room, present
    return absence.welcome_back(room, {device}), {*present, device}


def view(
    room: Room, device: Device | None, present: Set[Device], figures: Mapping[Colour, str]
) -> RoomView:
    called, note = labels.of_players(room, figures), notes.of(room, device)
    held, result, lobby = room.held_by(device), room.result, room.match is None
    for_seats = options.offered(room, per_seat=True) if options.can_change(room) else ()
    for_room = [o for o in options.offered(room, per_seat=False) if lobby and len(o.values) > 1]
    seats = {
        colour: Seat(
            id=player.id,
            colour=colour,
            name=called[player.id],
            given_name=player.name,
            mine=colour in held,
            host=room.is_hosted_by(player.device),
            little=player.little,
            away=absence.is_away(player, present),
            bot=player.bot,
            covered=player.covered,
            # With its borrower gone too, a seat is simply away.
            lent=player.lent_to in present,
            removable=room.kind.is_open and not why_not_remove(room, device, present, player),
            left=player.left,
            age=player.age,
            ageless=not (player.bot or player.age or player.little),
            difficulty=difficulty.of(room, player) if for_seats else None,
            again=bool(room.match and colour in room.match.again),
            options=[Choice(o.name, o.shown, options.of_seat(player, o)) for o in for_seats],
        )
        for colour, player in room.seats.items()
    }
    marks = room.marks
    of_table = options.of_table(room) if lobby else {}
    names = {colour: seat.name for colour, seat in seats.items()}
    play = None if lobby else scene.play(room, held, names)
    plates = tuple(
        PublicSeat(s.colour, s.name, s.away, s.bot, s.covered, s.lent) for s in seats.values()
    )
    badges = {colour: p.badge for colour, p in room.seats.items() if p.badge is not None}
    in_play = play and not result and Scene(room.version, play, plates, (*marks.items(),), badges)
    return RoomView(
        game=room.game,
        folder=room.rules.folder,
        status=room.status,
        version=room.version,
        seats=seats,
        free=room.free,
        held=held,
        voices=_voices(room, device, present),
        hosts=room.is_hosted_by(device),
        leads=room.is_led_by(device, present),
        enough=len(seats) >= FEWEST_PLAYERS,
        options=[Choice(o.name, o.shown, options.of_room(room, o)) for o in for_room],
        shared=tuple(Choice(name, (value,), value) for name, value in of_table.items()),
        variants=tuple(o.name for o in room.rules.options(None) if not o.per_seat),
        seats_next=room.kind.is_open and bool(seating.free_next_game(room)),
        play=play,
        scene=in_play or None,
        order=result.order if result else (),
        code=room.code,
        calls=_calls(room, device, present, called),
        marks=marks,
        unsealed=room.unsealed,
        winners=room.winners,
        bot_levels=room.rules.bot_levels,
        reactions=room.reactions,
        kind=type(room.kind),
        facts=room.kind.facts(),
        paused=room.paused,
        badges={player.id: player.badge for player in room.players if player.badge is not None},
        people=residents(room, device, present, called),
        note=replace(note, name=note.name or figures[note.colour])
        if note and note.colour
        else note,
    )


def _voices(room: Room, device: Device | None, present: Set[Device]) -> tuple[Colour, ...]:
    devices = [*(p.holder for p in room.seats.values()), *(host.device for host in room.hosts)]
    first = next((each for each in devices if each in present), NOBODY)
    return tuple(colour for colour, p in room.seats.items() if (p.holder or first) == device)


def _calls(
    room: Room, device: Device | None, present: Set[Device], called: Mapping[int, str]
) -> list[Call]:
    if not room.knocks:
        return []
    people = {p.id: Person(p.id, p.colour, called[p.id]) for p in room.players}
    return [
        Call(
            knock.id,
            people.get(knock.player or 0),
            [people[player.id] for player in room.owned_by(knock.device)],
            mine=knock.device == device,
            picture=knock.picture,
        )
        for knock in room.knocks
        if not knock.allowed and (knock.device == device or _is_asked(room, knock, device, present))
    ]


def _is_asked(room: Room, knock: Knock, device: Device | None, present: Set[Device]) -> bool:
    # Somebody who has only the code is not in the room yet, and so never present.
    waits = knock.player is None or knock.device in present
    return waits and device in knocks.approvers(room, knock)
