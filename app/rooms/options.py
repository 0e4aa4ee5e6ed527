"""The game's options, for the room and for each seat."""

from msgspec.structs import replace

from app.games.protocol import Option, Options
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Player, Room, Tap
from app.rooms.seating import seated


def offered(room: Room, *, per_seat: bool) -> list[Option]:
    return [option for option in room.rules.options(None) if option.per_seat == per_seat]


def of_room(room: Room, option: Option) -> str:
    return room.options.get(option.name, option.values[0])


def of_seat(player: Player, option: Option) -> str:
    return player.options.get(option.name, option.values[0])


def in_force(room: Room) -> Options:
    return Options(
        room={option.name: of_room(room, option) for option in offered(room, per_seat=False)},
        seats={
            colour: {
                option.name: of_seat(player, option) for option in offered(room, per_seat=True)
            }
            for colour, player in room.seats.items()
        },
    )


def choose(room: Room, tap: Tap, name: str, value: str, colour: str = "") -> Room:
    """Without a colour, a seat's option goes to all the seats that the device holds."""
    leads, held = room.is_led_by(tap.device, tap.present), room.held_by(tap.device)
    require(leads or held, Reason.NOT_YOURS)
    require(room.match is None, Reason.BEGUN)
    option = _named(room, name, value)
    if not option.per_seat:
        require(leads, Reason.HOST_ONLY)
        require(not colour, Reason.ILLEGAL)
        return replace(room, options={**room.options, name: value})
    require(colour or held, Reason.NOT_YOURS)
    for seat in (colour,) if colour else held:
        player = seated(room, seat)
        require(leads or seat in held, Reason.NOT_YOURS)
        room = room.with_player(replace(player, options={**player.options, name: value}))
    return room


def _named(room: Room, name: str, value: str) -> Option:
    for option in room.rules.options(None):
        if option.name == name and value in option.values:
            return option
    raise RefusalError(Reason.ILLEGAL)
