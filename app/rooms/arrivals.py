"""Opening a room, and joining one."""

from app.games.protocol import COLOURS
from app.games.registry import GAMES
from app.rooms import claims, names, seating
from app.rooms.changes import Change, Tap
from app.rooms.kinds import SINGLE, Kind
from app.rooms.people import Device, Host
from app.rooms.refusals import Reason, require
from app.rooms.room import Room


def open_room(game: str, host: Device, name: str, kind: Kind = SINGLE) -> Room:
    require(game in GAMES, Reason.NO_SUCH_GAME)
    return seating.add_player(Room(game, (Host(host),), kind=kind), host, names.tidy(name), "")


def join(room: Room, tap: Tap, typed: str, colour: str, *, or_next: bool = False) -> Change:
    """With `or_next`, somebody who is too late for this game is promised a seat in the next."""
    require(room.kind.is_open, Reason.TEACHER_ONLY)
    name = names.tidy(typed)
    require(not colour or colour in COLOURS, Reason.MALFORMED)
    if known := seating.named(room, name):
        # In a single room's lobby, a second Anna is likelier than the first on a new phone.
        is_the_same = tap.device == known.device or room.kind.has_residents or room.match
        require(is_the_same, Reason.NAME_TAKEN)
        return claims.claim(room, tap, known.id)
    for own in room.owned_by(tap.device) if not name else ():
        if own.colour == colour if colour else not own.name:
            return Change(seating.take_up(room, own))
    if or_next and room.match and seating.free_next_game(room):
        return Change(seating.add_to_next_game(room, tap.device, name, colour))
    return Change(seating.add_player(room, tap.device, name, colour))
