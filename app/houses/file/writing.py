"""A file is built by naming what goes in, so no link and no device can slip into it."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from app.houses.file import choices
from app.houses.file.shapes import FORMAT, LARGEST
from app.houses.file.text import pack
from app.houses.house import Entry, House
from app.rooms.match import Match
from app.rooms.people import Player
from app.rooms.room import Room
from app.rooms.seating import people

_LEFT_READABLE = 20
"""The latest games of a chronicle that has to be packed."""


def write(room: Room, house: House, chronicle: Sequence[Entry], *, games: bool = False) -> bytes:
    """With `games`, the file holds the table's secrets, and is for the host alone."""
    carried = _games(room, house) if games and room.rules.check else []
    finished = [_finished(entry) for entry in chronicle]
    file = {
        "format": FORMAT,
        "game": room.game,
        "name": house.name,
        "elves": [_elf(room, house, player) for player in people(room)],
        "options": choices.known(room.options, room.rules, house.campaign, per_seat=False),
        "campaign": room.legacy.export(house.campaign),
        "chronicle": finished,
        **({"games": pack(carried)} if carried else {}),
    }
    compact = msgspec.json.encode(file)
    if len(compact) > LARGEST:
        earlier, latest = finished[:-_LEFT_READABLE], finished[-_LEFT_READABLE:]
        compact = msgspec.json.encode(file | {"chronicle": latest, "earlier": pack(earlier)})
    readable = msgspec.json.format(compact, indent=1) + b"\n"
    return readable if len(readable) <= LARGEST else compact


def leaves_games_out(room: Room, house: House, *, games: bool) -> bool:
    return bool(_games(room, house)) and not (games and room.rules.check)


def _games(room: Room, house: House) -> list[dict[str, Any]]:
    unfinished = [_unfinished(room, s.match, s.players, running=False) for s in house.shelved]
    if room.match and not room.result:
        unfinished.append(_unfinished(room, room.match, room.seats.values(), running=True))
    return unfinished


def _elf(room: Room, house: House, player: Player) -> dict[str, Any]:
    return {
        "id": player.id,
        "name": player.name,
        "colour": player.colour,
        "little": player.little,
        "options": choices.known(player.options, room.rules, house.campaign, per_seat=True),
    }


def _finished(entry: Entry) -> dict[str, Any]:
    return {
        "at": datetime.fromtimestamp(entry.at, UTC),
        "winner": entry.winner,
        "players": {seat: (who.id, who.name) for seat, who in entry.players.items()},
    }


def _unfinished(
    room: Room, match: Match, players: Iterable[Player], *, running: bool
) -> dict[str, Any]:
    def seat(player: Player) -> dict[str, Any]:
        if not player.bot:
            return {"id": player.id}
        memory = match.memories.get(player.colour) or room.rules.memory_type()
        bot = {"name": player.name, "level": player.bot, "memory": memory}
        return {"id": player.id, "bot": bot}

    return {"running": running, "seats": {p.colour: seat(p) for p in players}, "state": match.state}
