"""Opening a room or a house, and joining one."""

from app.games.protocol import COLOURS
from app.games.registry import FIRST_IN_A_HOUSE, GAMES
from app.houses.house import House
from app.rooms import claims, names, seating
from app.rooms.people import Device, Host
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap


def open_room(game: str, host: Device, name: str) -> Room:
    require(game in GAMES, Reason.NO_SUCH_GAME)
    return seating.add_player(Room(game, (Host(host),)), host, names.tidy(name), "")


def open_house(game: str, host: Device, house: str, name: str) -> Room:
    game = game or FIRST_IN_A_HOUSE
    require(game in GAMES, Reason.NO_SUCH_GAME)
    room = Room(game, (Host(host),), kind=House(names.tidy_house(house), None)).with_game(game)
    return seating.add_player(room, host, names.tidy(name), "")


def join(room: Room, tap: Tap, typed: str, colour: str) -> Change:
    require(room.kind.is_open, Reason.TEACHER_ONLY)
    name = names.tidy(typed)
    require(not colour or colour in COLOURS, Reason.MALFORMED)
    if known := seating.named(room, name):
        # In a single room's lobby, a second Anna is likelier than the first on a new phone.
        require(tap.device == known.device or room.house or room.match, Reason.NAME_TAKEN)
        return claims.claim(room, tap, known)
    for own in room.owned_by(tap.device) if not name else ():
        if own.colour == colour if colour else not own.name:
            return Change(seating.take_up(room, own))
    return Change(seating.add_player(room, tap.device, name, colour))
