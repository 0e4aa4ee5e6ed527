"""A file from outside is never trusted: all of it is checked before a house is made of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from app.games.protocol import AnyLegacy, UnknownFieldError
from app.games.registry import FIRST_IN_A_HOUSE, GAMES
from app.houses import campaigns
from app.houses.file import choices, games, keepsakes, people, shapes, sums, text
from app.houses.file.shapes import File, Finished, Unfinished, shaped
from app.houses.house import Entry, House
from app.learning.record import Record
from app.rooms import names
from app.rooms.people import Device, Host, Player, Who
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

_LAST_MOMENT = datetime(3000, 1, 1, tzinfo=UTC).timestamp()
_FILE = TypeAdapter(File)
_CHRONICLE = TypeAdapter[list[Finished]](shapes.Chronicle, config=ConfigDict(defer_build=True))
_GAMES = TypeAdapter[list[Unfinished]](shapes.Games, config=ConfigDict(defer_build=True))


def read(data: bytes, host: Device) -> tuple[Room, list[Entry]]:
    return read_whole(data, host)[:2]


def read_whole(data: bytes, host: Device) -> tuple[Room, list[Entry], dict[int, Record]]:
    """With each child's record. The players are nobody's yet."""
    require(len(data) <= shapes.LARGEST, Reason.FILE_TOO_LARGE)
    parsed = text.parse(data)
    require(isinstance(parsed, dict) and "format" in parsed, Reason.FILE_NOT_A_HOUSE)
    _agrees(type(parsed["format"]) is int, "format")
    require(parsed["format"] <= shapes.FORMAT, Reason.FILE_NEWER)
    file = shaped(parsed, _FILE)
    earlier = _unpacked(file.earlier, shapes.LARGEST_CHRONICLE, _CHRONICLE, "earlier")
    unfinished = _unpacked(file.games, shapes.LARGEST_GAMES, _GAMES, "games")
    return _house(file, [*earlier, *file.chronicle], unfinished, host)


def _unpacked(packed: str, largest: int, shape: TypeAdapter[list[Any]], field: str) -> list[Any]:
    return shaped(text.unpack(packed, largest, field), shape, field) if packed else []


def _house(
    file: File, finished: Sequence[Finished], unfinished: Sequence[Unfinished], host: Device
) -> tuple[Room, list[Entry], dict[int, Record]]:
    exported = {**file.campaigns, file.game: file.campaign}
    _agrees(file.game == FIRST_IN_A_HOUSE, "game")
    _agrees(all(game in GAMES and GAMES[game].legacy for game in exported), "campaigns")
    _agrees((file.on_the_table or file.game) in GAMES, "on_the_table")
    given = {elf.id for elf in file.elves}
    _agrees(len(given) == len(file.elves), "elves")
    given |= {number for game in finished for number, _name in game.players.values()}
    given |= {seat.id for game in unfinished for seat in game.seats.values()}
    ids = people.new_ids(given)
    entries = _entries(finished, ids, file.game)
    parts = {
        game.id: _campaign(
            game.legacy, exported[game.id], [e for e in entries if e.game == game.id]
        )
        for game in GAMES.values()
        if game.legacy and game.id in exported
    }
    with_a_part = {entry.game for entry in entries if GAMES[entry.game].legacy}
    _agrees(with_a_part <= parts.keys(), "campaigns")

    wins = Counter(entry.players[seat].id for entry in entries for seat in entry.winners)
    called = people.told_apart([elf.name for elf in file.elves])
    players = tuple(
        Player(
            ids[elf.id],
            elf.colour,
            name,
            seated=False,
            marked_little=None if elf.age or not elf.little else True,
            age=elf.age,
            options=elf.options,
            wins=wins[ids[elf.id]],
        )
        for elf, name in zip(file.elves, called, strict=True)
    )
    name = people.name(file.name, "name", names.LONGEST_HOUSE_NAME)
    latest = tuple(entries[-campaigns.ENTRIES_AT_HAND :])
    room = Room(
        file.game,
        (Host(host),),
        players=players,
        options=file.options,
        house=House(name, parts.pop(file.game), latest, put_away=parts),
        last_id=max(ids.values(), default=0),
        reactions=file.reactions,
    )
    unfinished = [each.model_copy(update={"game": each.game or file.game}) for each in unfinished]
    room = games.put_back(room, unfinished, ids, wins)
    on_the_table = room.game if room.match else file.on_the_table or file.game
    for game in room.campaigns:
        room = campaigns.conclude(room.with_game(game))
    # Only now: a file does not say that a finale is over, and a finale may bring an option.
    for per_seat, chosen in [(False, file.options), *((True, elf.options) for elf in file.elves)]:
        _agrees(choices.known(chosen, room.campaigns, per_seat=per_seat) == chosen, "options")
    room = keepsakes.read(room, file.keepsakes, ids, entries)
    room, records = sums.read(room.with_game(on_the_table), file.sums, ids)
    return room, entries, records


def _entries(finished: Sequence[Finished], ids: Mapping[int, int], usual: str) -> list[Entry]:
    @cache
    def who(number: int, name: str) -> Who:
        return Who(ids[number], people.name(name, "chronicle"))

    def entry(number: int, game: Finished) -> Entry:
        at, players = game.at.timestamp(), {s: who(*each) for s, each in game.players.items()}
        different = len({each.id for each in players.values()}) == len(players)
        _agrees(different and 0 <= at < _LAST_MOMENT and (game.game or usual) in GAMES, "chronicle")
        made = Entry(
            number, int(at), game.winner, players, game.game or usual, tuple(game.also_won)
        )
        once = len(players.keys() & set(made.winners)) == bool(game.winner) + len(game.also_won)
        _agrees(
            once and (game.winner is not None or GAMES[made.game].winners is not None), "chronicle"
        )
        return made

    return [entry(number, game) for number, game in enumerate(finished, 1)]


def _campaign(rules: AnyLegacy, exported: Any, entries: Sequence[Entry]) -> Any:
    try:
        return rules.restore(exported, [entry.winner for entry in entries if entry.winner])
    except UnknownFieldError as unknown:
        where = shapes.place("campaign", str(unknown))
        raise RefusalError(Reason.FILE_UNKNOWN_FIELD, where) from None
    except ValueError as wrong:
        raise RefusalError(Reason.FILE_INCONSISTENT, shapes.place(str(wrong))) from None


def _agrees(condition: object, part: str) -> None:
    require(condition, Reason.FILE_INCONSISTENT, part)
