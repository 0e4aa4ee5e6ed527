"""A house as a file that a family keeps. See docs/formats.md."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import accumulate
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from app.games.protocol import FEWEST_PLAYERS, Colour
from app.games.registry import GAMES
from app.rooms import legacy, names
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Device, Entry, House, Player, Room, Who
from app.rooms.seating import MOST_IN_A_HOUSE, people

FORMAT = 1
LARGEST = 1024 * 1024
DEEPEST = 8
_LAST_MOMENT = datetime(3000, 1, 1, tzinfo=UTC).timestamp()

_Id = Annotated[int, Meta(ge=1, le=2**30)]


class _Who(Struct, array_like=True, forbid_unknown_fields=True):
    id: _Id
    name: str


class _Elf(Struct, forbid_unknown_fields=True):
    id: _Id
    name: str
    colour: Colour
    little: bool
    options: dict[str, str]


class _Game(Struct, forbid_unknown_fields=True):
    at: Annotated[datetime, Meta(tz=True)]
    winner: Colour
    players: Annotated[dict[Colour, _Who], Meta(min_length=FEWEST_PLAYERS)]


class _File(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    game: str
    name: str
    elves: Annotated[list[_Elf], Meta(max_length=MOST_IN_A_HOUSE)]
    options: dict[str, str]
    campaign: Any
    chronicle: list[_Game]


def write(room: Room, house: House, chronicle: Sequence[Entry]) -> bytes:
    """Built by naming what goes in: no link, no device and no running game."""
    file = _File(
        format=1,
        game=room.game,
        name=house.name,
        elves=[_Elf(p.id, p.name, p.colour, p.little, p.options) for p in people(room)],
        options=room.options,
        campaign=room.legacy.export(house.campaign),
        chronicle=[
            _Game(
                datetime.fromtimestamp(entry.at, UTC),
                entry.winner,
                {seat: _Who(who.id, who.name) for seat, who in entry.players.items()},
            )
            for entry in chronicle
        ],
    )
    compact = msgspec.json.encode(file)
    readable = msgspec.json.format(compact, indent=1) + b"\n"
    return readable if len(readable) <= LARGEST else compact


def read(data: bytes, host: Device) -> tuple[Room, list[Entry]]:
    require(len(data) <= LARGEST, Reason.FILE_TOO_LARGE)
    parsed = _parse(_text(data))
    require(isinstance(parsed, dict) and "format" in parsed, Reason.FILE_NOT_A_HOUSE)
    require(type(parsed["format"]) is int, Reason.FILE_INCONSISTENT, "format")
    require(parsed["format"] <= FORMAT, Reason.FILE_NEWER)
    try:
        return _house(msgspec.convert(parsed, _File), host)
    except msgspec.ValidationError as invalid:
        where = re.search(r"`\$\.([\w.\[\]]+)`$|field `(\w{1,40})`", str(invalid))
        detail = where[1] or where[2] if where else "format"
    except ValueError as inconsistent:
        detail = str(inconsistent)
    raise RefusalError(Reason.FILE_INCONSISTENT, detail)


def _text(data: bytes) -> str:
    """Editors save UTF-8 or UTF-16, with or without a mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.end >= len(error.object):
            raise RefusalError(Reason.FILE_CUT_SHORT) from None
        is_text = data.lstrip().startswith(b"{")
        raise RefusalError(Reason.FILE_ENCODING if is_text else Reason.FILE_NOT_A_HOUSE) from None


def _parse(text: str) -> Any:
    outside_strings = "".join(re.sub(r"\\.", "", text).split('"')[::2])
    depths = accumulate(1 if c in "[{" else -1 for c in re.findall(r"[\[\]{}]", outside_strings))
    require(all(depth <= DEEPEST for depth in depths), Reason.FILE_TOO_DEEP)
    try:
        return msgspec.json.Decoder(float_hook=_number).decode(text)
    except msgspec.DecodeError as error:
        begun = text.lstrip().startswith("{")
        if "truncated" in str(error) or (begun and not text.rstrip().endswith("}")):
            raise RefusalError(Reason.FILE_CUT_SHORT) from None
        ours = begun or '"chronicle"' in text
        raise RefusalError(Reason.FILE_DAMAGED if ours else Reason.FILE_NOT_A_HOUSE) from None


def _number(text: str) -> float:
    """Some tools write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _house(file: _File, host: Device) -> tuple[Room, list[Entry]]:
    rules = GAMES.get(file.game)
    if rules is None or rules.legacy is None:
        raise ValueError("game")
    entries = [_entry(number, game) for number, game in enumerate(file.chronicle, 1)]
    campaign = rules.legacy.restore(file.campaign, [entry.winner for entry in entries])
    offered = rules.options(campaign)
    for per_seat, chosen in [(False, file.options), *((True, elf.options) for elf in file.elves)]:
        allowed = {(o.name, v) for o in offered for v in o.values if o.per_seat == per_seat}
        _agrees(allowed.issuperset(chosen.items()), "options")

    winners = [entry.players[entry.winner].id for entry in entries]
    players = tuple(
        Player(
            elf.id,
            elf.colour,
            _name(elf.name, "elves"),
            seated=False,
            little=elf.little,
            options=elf.options,
            wins=winners.count(elf.id),
        )
        for elf in file.elves
    )
    given = [player.name.casefold() for player in players if player.name]
    ids = {player.id for player in players}
    _agrees(len(ids) == len(players) and len(set(given)) == len(given), "elves")
    ids |= {who.id for entry in entries for who in entry.players.values()}
    name = _name(file.name, "name", names.LONGEST_HOUSE_NAME)
    house = House(name, campaign, tuple(entries[-legacy.ENTRIES_AT_HAND :]))
    room = Room(
        file.game,
        host,
        players=players,
        options=file.options,
        house=house,
        last_id=max(ids, default=0),
    )
    return legacy.conclude(room), entries


def _entry(number: int, game: _Game) -> Entry:
    at = game.at.timestamp()
    different = len({who.id for who in game.players.values()}) == len(game.players)
    _agrees(different and game.winner in game.players and 0 <= at < _LAST_MOMENT, "chronicle")
    players = {
        seat: Who(who.id, _name(who.name, "chronicle")) for seat, who in game.players.items()
    }
    return Entry(number, int(at), game.winner, players)


def _name(text: str, part: str, longest: int = names.LONGEST_NAME) -> str:
    try:
        return names.tidy(text, longest)
    except RefusalError:
        raise ValueError(part) from None


def _agrees(condition: bool, part: str) -> None:
    if not condition:
        raise ValueError(part)
