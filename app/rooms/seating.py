"""Taking, changing and giving up seats."""

from msgspec.structs import replace

from app.games.protocol import COLOURS, Colour
from app.rooms import names, notes
from app.rooms.changes import Tap
from app.rooms.people import THEMSELVES, Device, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

MOST_IN_A_HOUSE = 12


def add_player(room: Room, device: Device, name: str, colour: str) -> Room:
    """Seats a newcomer in the colour asked for, or a free one. In a full house they sit out."""
    can_sit = room.match is None and bool(room.free)
    if room.kind.has_residents:
        require(len(people(room)) < MOST_IN_A_HOUSE, Reason.HOUSE_FULL)
    else:
        require(can_sit, Reason.BEGUN if room.match else Reason.FULL)
    room, number = room.with_new_id()
    liked = next((each for each in COLOURS if each == colour), COLOURS[0])
    room = take_up(notes.drop(room, device), Player(number, liked, name, device, seated=False))
    player = numbered(room, number)
    return notes.tell(room, device, "taken", player) if colour and player.colour != liked else room


def add_to_next_game(room: Room, device: Device, name: str, colour: str) -> Room:
    """For somebody who comes during a game, while a seat is free."""
    require(len(people(room)) < MOST_IN_A_HOUSE, Reason.HOUSE_FULL)
    free = free_next_game(room)
    room, number = room.with_new_id()
    liked = next((each for each in free if each == colour), free[0])
    player = Player(number, liked, name, device, seated=False, is_next=True)
    return notes.tell(room.with_player(player), device, "next", player)


def free_next_game(room: Room) -> list[Colour]:
    promised = [player.colour for player in room.players if player.is_next]
    return [colour for colour in room.free if colour not in promised]


def seat_those_next(room: Room) -> Room:
    for player in room.players:
        if player.is_next:
            room = take_up(room, replace(player, is_next=False))
    told = tuple(note for note in room.notes if note.what != "next")
    return replace(room, notes=told)


def take_up(room: Room, player: Player) -> Room:
    """Stores the player, and seats them if there is room."""
    if not player.seated and room.match is None and room.free:
        colour = player.colour if player.colour in room.free else room.free[0]
        player = replace(player, seated=True, colour=colour)
    return room.with_player(player)


def sit(room: Room, tap: Tap, number: int) -> Room:
    player = numbered(room, number)
    require(
        player.device == tap.device or room.is_led_by(tap.device, tap.present), Reason.NOT_YOURS
    )
    require(room.match is None, Reason.BEGUN)
    require(player.seated or room.free, Reason.FULL)
    return take_up(room, player)


def unseat(room: Room, player: Player) -> Room:
    if room.kind.has_residents and not player.bot:
        return room.with_player(replace(player, seated=False, played_by=THEMSELVES))
    return room.without_player(player)


def rename(room: Room, device: Device, player: Player, typed: str) -> Room:
    require(room.kind.is_open, Reason.TEACHER_ONLY)
    require(device == player.device or room.is_hosted_by(device), Reason.NOT_YOURS)
    name = names.tidy(typed)
    require(named(room, name) in (None, player), Reason.NAME_TAKEN)
    return room.with_player(replace(player, name=name))


def recolour(room: Room, tap: Tap, colour: str, wanted: Colour) -> Room:
    player = seated(room, colour)
    require(player.device == tap.device, Reason.NOT_YOURS)
    require(room.match is None, Reason.BEGUN)
    require(wanted in room.free, Reason.NOT_NOW)
    return room.with_player(replace(player, colour=wanted))


def people(room: Room) -> list[Player]:
    return [player for player in room.players if not player.bot]


def seated(room: Room, colour: str) -> Player:
    for seat, player in room.seats.items():
        if seat == colour:
            return player
    raise RefusalError(Reason.ILLEGAL)


def numbered(room: Room, number: int) -> Player:
    for player in room.players:
        if player.id == number:
            return player
    raise RefusalError(Reason.ILLEGAL)


def named(room: Room, name: str) -> Player | None:
    return next((p for p in room.players if name and names.same(p.name, name)), None)
