"""The game's options, for the room and for each seat."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.games.protocol import FEWEST_PLAYERS, Option, Options
from app.games.registry import GAMES
from app.rooms import hosts
from app.rooms.changes import Tap
from app.rooms.people import Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room
from app.rooms.seating import seated


def offered(room: Room, *, per_seat: bool) -> list[Option]:
    return [option for option in room.offered if option.per_seat == per_seat]


def of_room(room: Room, option: Option) -> str:
    little = any(player.little for player in room.seats.values())
    return _chosen(room.options, option, little=little)


def of_seat(player: Player, option: Option) -> str:
    if player.bot and option.for_bots:
        return option.for_bots
    by_age = (player.is_new_to_the_race and option.for_first_race) or option.for_age
    if by_age and player.age is not None and option.key not in player.options:
        return by_age(player.age)
    return _chosen(player.options, option, little=player.little)


def can_change(room: Room) -> bool:
    """Whether a seat's options can be set now."""
    return room.match is None or (room.status == "playing" and room.rules.adjust is not None)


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
        learners={
            colour: player.learner
            for colour, player in room.seats.items()
            if room.rules.first_answer and (player.knows or player.age)
        },
    )


def of_table(room: Room) -> dict[str, str]:
    """What the rules' words go by: the room's options, and each switch that every seat has on."""
    players = room.seats.values()
    return {option.name: of_room(room, option) for option in offered(room, per_seat=False)} | {
        option.name: "on"
        for option in offered(room, per_seat=True)
        if len(players) >= FEWEST_PLAYERS and all(of_seat(p, option) == "on" for p in players)
    }


def played_with(room: Room) -> Mapping[str, str]:
    """The options of the game on the table, or else those of the next."""
    return {**of_table(room), **(room.rules.played_with(room.match.state) if room.match else {})}


def choose(room: Room, tap: Tap, name: str, value: str, colour: str = "") -> Room:
    """Without a colour, a seat's option goes to all the seats that the device holds."""
    leads, held = room.is_led_by(tap.device, tap.present), room.held_by(tap.device)
    require(leads or held, Reason.NOT_YOURS)
    require(can_change(room), Reason.BEGUN)
    option = _named(room, name, value)
    if not option.per_seat:
        require(room.match is None, Reason.BEGUN)
        require(leads, Reason.HOST_ONLY)
        require(not colour, Reason.ILLEGAL)
        return replace(room, options={**room.options, option.key: value})
    require(colour or held, Reason.NOT_YOURS)
    # The log has one seat for a move.
    require(colour or len(held) == 1 or room.match is None, Reason.BEGUN)
    for seat in (colour,) if colour else held:
        player = seated(room, seat)
        require(leads or seat in held, Reason.NOT_YOURS)
        require(not player.bot, Reason.ILLEGAL)
        room = room.with_player(replace(player, options={**player.options, option.key: value}))
    return room


def switch_game(room: Room, tap: Tap, game: str) -> Room:
    hosts.require_leader(room, tap)
    require(room.match is None, Reason.BEGUN)
    require(game in GAMES, Reason.NO_SUCH_GAME)
    return replace(room, game=game)


def _chosen(chosen: Mapping[str, str], option: Option, *, little: bool) -> str:
    value = chosen.get(option.key, option.for_little if little else None)
    return value if value in option.values else option.values[0]


def _named(room: Room, name: str, value: str) -> Option:
    for option in room.offered:
        if option.name == name and value in option.values:
            return option
    raise RefusalError(Reason.ILLEGAL)
