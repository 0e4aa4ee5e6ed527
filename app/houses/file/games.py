"""Putting a file's running and set-aside games back, once their game has checked them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from app.games.protocol import COLOURS, Colour
from app.games.registry import GAMES
from app.houses.file import people
from app.houses.file.shapes import Seat, Unfinished, agrees, place
from app.houses.house import Shelved, with_house
from app.houses.shelf import MOST_SHELVED
from app.rooms.match import Match, Sights
from app.rooms.people import Bot, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room


def put_back(
    room: Room, games: Sequence[Unfinished], ids: Mapping[int, int], wins: Counter[int]
) -> Room:
    """Adds a file's unfinished games to a house in which nobody is seated yet."""
    shelved, table, running = list[Shelved](), room, None
    for index, game in enumerate(games):
        where = place("games", index)
        seats = {colour: game.seats[colour] for colour in COLOURS if colour in game.seats}
        players = [_player(room, c, seat, ids[seat.id], wins, where) for c, seat in seats.items()]
        agrees(len({player.id for player in players}) == len(players), f"{where}.seats")
        agrees(game.game in GAMES, f"{where}.game")
        match = _match(replace(room, game=game.game), game.state, seats, where)
        if not game.running:
            at = int(game.set_aside.timestamp()) if game.set_aside else None
            shelved.append(Shelved(len(shelved) + 1, match, tuple(players), game.game, at))
            continue
        agrees(running is None, f"{where}.running")
        running, table = match, replace(table, game=game.game)
        for player in players:
            table = table.with_player(player)
    agrees(len(shelved) <= MOST_SHELVED, "games")
    # A game is set aside under the room's version, so that must be past the numbers given here.
    table = replace(with_house(table, shelved=tuple(shelved)), version=len(shelved))
    return table.with_match(running) if running else table


def _player(
    room: Room, colour: Colour, seat: Seat, number: int, wins: Counter[int], where: str
) -> Player:
    elf = next((player for player in room.players if player.id == number), None)
    agrees((elf is None) != (seat.bot is None), f"{where}.seats")
    if seat.bot:
        name = people.name(seat.bot.name, f"{where}.seats")
        return Player(number, colour, name, played_by=Bot(seat.bot.level), wins=wins[number])
    assert elf
    return replace(elf, colour=colour, seated=True)


def _match(room: Room, given: Any, seats: Mapping[Colour, Seat], where: str) -> Match:
    rules = room.rules
    if rules.check is None:
        raise RefusalError(Reason.FILE_INCONSISTENT, where)
    state = _typed(given, rules.state_type, f"{where}.state")
    memories = {
        colour: _typed(seat.bot.memory, rules.memory_type, f"{where}.memory")
        for colour, seat in seats.items()
        if seat.bot
    }
    saw = {
        colour: _typed(seat.saw, rules.memory_type, f"{where}.saw")
        for colour, seat in seats.items()
        if seat.saw is not None
    }
    try:
        rules.check(state, tuple(seats), (*memories.values(), *saw.values()), room.campaign)
    except ValueError as wrong:
        raise RefusalError(Reason.FILE_INCONSISTENT, f"{where}.{wrong}") from None
    agrees(rules.result(state) is None, f"{where}.state")
    sights = {colour: Sights(seen, rules.memory_type()) for colour, seen in saw.items()}
    return Match(state, memories, sights, rules.version, unlogged=True)


def _typed(given: Any, kind: type[Any], where: str) -> Any:
    try:
        value = msgspec.convert(given, kind)
    except (ValueError, msgspec.ValidationError):
        raise RefusalError(Reason.FILE_INCONSISTENT, where) from None
    _refuse_unknown_fields(given, value, where)
    return value


def _refuse_unknown_fields(given: Any, value: Any, where: str) -> None:
    """An unknown field may be a later version's rule, which the game would silently ignore."""
    if isinstance(value, msgspec.Struct) and isinstance(given, dict):
        fields = dict(
            zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        )
        for key in sorted(given.keys() - {value.__struct_config__.tag_field}):
            require(key in fields, Reason.FILE_UNKNOWN_FIELD, place(where, key))
            _refuse_unknown_fields(given[key], fields[key], f"{where}.{key}")
    elif isinstance(value, dict | tuple | list):
        inside = (given.values(), value.values()) if isinstance(value, dict) else (given, value)
        for each, typed in zip(*inside, strict=False):
            _refuse_unknown_fields(each, typed, where)
