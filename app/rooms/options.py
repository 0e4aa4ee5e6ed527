"""The game's options, for the room and for each seat."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.games.protocol import Option, Options
from app.games.registry import GAMES
from app.rooms.people import Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room, Tap
from app.rooms.seating import seated


def offered(room: Room, *, per_seat: bool) -> list[Option]:
    return [option for option in room.rules.options(room.campaign) if option.per_seat == per_seat]


def of_room(room: Room, option: Option) -> str:
    little = any(player.little for player in room.seats.values())
    return _chosen(room.options, option, little=little)


def of_seat(player: Player, option: Option) -> str:
    if player.bot and option.for_bots:
        return option.for_bots
    return _chosen(player.options, option, little=player.little)


def in_force(room: Room) -> Options:
    return Options(
        room={option.name: of_room(room, option) for option in offered(room, per_seat=False)},
        seats={
            colour: {
                option.name: of_seat(player, option) for option in offered(room, per_seat=True)
            }
            for colour, player in room.seats.items()
        },
        campaign=room.campaign,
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
        require(not player.bot, Reason.ILLEGAL)
        room = room.with_player(replace(player, options={**player.options, name: value}))
    return room


def switch_game(room: Room, tap: Tap, game: str) -> Room:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    require(room.match is None, Reason.BEGUN)
    require(game in GAMES, Reason.NO_SUCH_GAME)
    return room.with_game(game)


def mark_little(room: Room, tap: Tap, colour: str, *, little: bool) -> Room:
    """The switch overrules earlier choices of the options that it stands for, in every game."""
    player = seated(room, colour)
    require(
        player.device == tap.device or room.is_led_by(tap.device, tap.present), Reason.NOT_YOURS
    )
    require(room.match is None, Reason.BEGUN)
    require(not player.bot, Reason.ILLEGAL)
    if little == player.little:
        return room
    helps = {o.name for game in GAMES.values() for o in game.options(None) if o.for_little}

    def others(chosen: Mapping[str, str]) -> dict[str, str]:
        return {name: value for name, value in chosen.items() if name not in helps}

    room = replace(room, options=others(room.options)) if little else room
    return room.with_player(replace(player, little=little, options=others(player.options)))


def _chosen(chosen: Mapping[str, str], option: Option, *, little: bool) -> str:
    value = chosen.get(option.name, option.for_little if little else None)
    return value if value in option.values else option.values[0]


def _named(room: Room, name: str, value: str) -> Option:
    for option in room.rules.options(room.campaign):
        if option.name == name and value in option.values:
            return option
    raise RefusalError(Reason.ILLEGAL)
