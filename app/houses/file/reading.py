"""A file from outside is never trusted: all of it is checked before a house is made of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from msgspec.structs import replace
from pydantic import ConfigDict, TypeAdapter

from app.games.protocol import AnyLegacy, UnknownFieldError
from app.games.registry import FIRST_IN_A_HOUSE, GAMES
from app.houses import campaigns
from app.houses.file import choices, games, keepsakes, people, shapes, sums, text
from app.houses.file.shapes import Elf, File, Finished, Unfinished, agrees, shaped
from app.houses.house import ENTRIES_AT_HAND, Entry, House, house_of, with_house
from app.learning.record import Record
from app.rooms import ages, names
from app.rooms.people import Device, GivenAge, Host, Player, Who
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

_LAST_MOMENT = datetime(3000, 1, 1, tzinfo=UTC).timestamp()
_FILE = TypeAdapter(File)
_CHRONICLE = TypeAdapter[list[Finished]](shapes.Chronicle, config=ConfigDict(defer_build=True))
_GAMES = TypeAdapter[list[Unfinished]](shapes.Games, config=ConfigDict(defer_build=True))


def read(data: bytes, host: Device, now: float) -> tuple[Room, list[Entry], dict[int, Record]]:
    """The house, its chronicle and each child's record. No device holds a player yet."""
    require(len(data) <= shapes.LARGEST, Reason.FILE_TOO_LARGE)
    parsed = text.parse(data)
    require(isinstance(parsed, dict) and "format" in parsed, Reason.FILE_NOT_A_HOUSE)
    agrees(type(parsed["format"]) is int, "format")
    require(parsed["format"] <= shapes.FORMAT, Reason.FILE_NEWER)
    file = shaped(parsed, _FILE)
    earlier = _unpacked(file.earlier, shapes.LARGEST_CHRONICLE, _CHRONICLE, "earlier")
    unfinished = _unpacked(file.games, shapes.LARGEST_GAMES, _GAMES, "games")
    return _house(file, [*earlier, *file.chronicle], unfinished, host, int(now))


def _unpacked(packed: str, largest: int, shape: TypeAdapter[list[Any]], field: str) -> list[Any]:
    return shaped(text.unpack(packed, largest, field), shape, field) if packed else []


def _house(
    file: File,
    finished: Sequence[Finished],
    unfinished: Sequence[Unfinished],
    host: Device,
    now: int,
) -> tuple[Room, list[Entry], dict[int, Record]]:
    exported = {**file.campaigns, file.game: file.campaign}
    agrees(file.game == FIRST_IN_A_HOUSE, "game")
    agrees(all(game in GAMES and GAMES[game].legacy for game in exported), "campaigns")
    agrees((file.on_the_table or file.game) in GAMES, "on_the_table")
    given = {elf.id for elf in file.elves}
    agrees(len(given) == len(file.elves), "elves")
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
    agrees(with_a_part <= parts.keys(), "campaigns")

    wins = Counter(entry.players[seat].id for entry in entries for seat in entry.winners)
    called = people.told_apart([elf.name for elf in file.elves])
    players = tuple(
        Player(
            ids[elf.id],
            elf.colour,
            name,
            seated=False,
            marked_little=elf.little and not elf.age,
            age=elf.age,
            given_age=_given_age(elf, now),
            options=elf.options,
            wins=wins[ids[elf.id]],
        )
        for elf, name in zip(file.elves, called, strict=True)
    )
    name = people.name(file.name, "name", names.LONGEST_HOUSE_NAME)
    latest = tuple(entries[-ENTRIES_AT_HAND:])
    room = Room(
        file.game,
        (Host(host),),
        players=players,
        options=file.options,
        kind=House(name, parts, latest, earners=_earners(parts, entries)),
        last_id=max(ids.values(), default=0),
        reactions=file.reactions,
        jar=file.jar,
    )
    unfinished = [each.model_copy(update={"game": each.game or file.game}) for each in unfinished]
    room = games.put_back(ages.as_of(room, now), unfinished, ids, wins)
    on_the_table = room.game if room.match else file.on_the_table or file.game
    room = _with_ceremony(room, on_the_table, waits=file.ceremony)
    # Only now: a file does not say that a finale is over, and a finale may bring an option.
    for per_seat, chosen in [(False, file.options), *((True, elf.options) for elf in file.elves)]:
        agrees(choices.known(chosen, room, per_seat=per_seat) == chosen, "options")
    room = keepsakes.read(room, file.keepsakes, ids, entries)
    room, records = sums.read(room, file.sums, ids)
    return room, entries, records


def _given_age(elf: Elf, now: int) -> GivenAge | None:
    """An age with no date counts from now, and so does one from a clock that was ahead."""
    at = int(elf.age_given.timestamp()) if elf.age_given else now
    agrees(at >= 0, "elves")
    return GivenAge(elf.age, min(at, now)) if elf.age else None


def _with_ceremony(room: Room, on_the_table: str, *, waits: bool) -> Room:
    """Any ceremony but the one that waits is performed here. A file does not say that one is
    over, and one of format 1 may have been made before a door that was due."""
    for game in house_of(room).campaigns:
        if not (waits and game == on_the_table):
            room = campaigns.conclude(replace(room, game=game))
    room = replace(room, game=on_the_table)
    if not waits:
        return room
    won = [each for each in house_of(room).latest[-1:] if each.winners and each.game == room.game]
    agrees(won and room.match is None, "ceremony")
    # A game's export need not keep its rite.
    return with_house(room, ceremony_in_lobby=bool(campaigns.rite(room)))


def _entries(finished: Sequence[Finished], ids: Mapping[int, int], usual: str) -> list[Entry]:
    @cache
    def who(number: int, name: str) -> Who:
        return Who(ids[number], people.name(name, "chronicle"))

    def entry(number: int, game: Finished) -> Entry:
        at, players = game.at.timestamp(), {s: who(*each) for s, each in game.players.items()}
        different = len({each.id for each in players.values()}) == len(players)
        agrees(different and 0 <= at < _LAST_MOMENT and (game.game or usual) in GAMES, "chronicle")
        played, winners = game.game or usual, (game.winner, *game.also_won) if game.winner else ()
        once = len(players.keys() & set(winners)) == bool(game.winner) + len(game.also_won)
        agrees(once and (winners or GAMES[played].winners is not None), "chronicle")
        return Entry(number, int(at), winners, players, played, unlogged=True)

    return [entry(number, game) for number, game in enumerate(finished, 1)]


def _earners(parts: Mapping[str, Any], entries: Sequence[Entry]) -> dict[str, dict[int, int]]:
    earners = {}
    for game, campaign in parts.items():
        legacy = GAMES[game].legacy
        won = [e.players[e.winners[0]].id for e in entries if e.game == game and e.winners]
        if won and legacy and legacy.trophies:
            earners[game] = {win: won[win - 1] for win in legacy.trophies.wins(campaign)}
    return earners


def _campaign(rules: AnyLegacy, exported: Any, entries: Sequence[Entry]) -> Any:
    try:
        return rules.restore(exported, [entry.winners[0] for entry in entries if entry.winners])
    except UnknownFieldError as unknown:
        where = shapes.place("campaign", str(unknown))
        raise RefusalError(Reason.FILE_UNKNOWN_FIELD, where) from None
    except ValueError as wrong:
        raise RefusalError(Reason.FILE_INCONSISTENT, shapes.place(str(wrong))) from None
