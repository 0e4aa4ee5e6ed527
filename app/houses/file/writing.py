"""A file is built by naming what goes in, so no link and no device can slip into it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec

from app.games.protocol import AnyGame
from app.games.registry import FIRST_IN_A_HOUSE as FIRST
from app.games.registry import GAMES
from app.houses import campaigns
from app.houses.file import choices, keepsakes, sums
from app.houses.file.shapes import FORMAT, LARGEST
from app.houses.file.text import pack
from app.houses.house import Entry, house_of
from app.learning.record import Record
from app.rooms.match import Match
from app.rooms.people import Player
from app.rooms.room import Room
from app.rooms.seating import people

_LEFT_READABLE = 20
"""The latest games of a chronicle that has to be packed."""


def write(
    room: Room,
    chronicle: Sequence[Entry],
    *,
    games: bool = False,
    records: Mapping[int, Record] | None = None,
) -> bytes:
    """With `games` or `records`, the file holds secrets, and is for the host alone."""
    house = house_of(room)
    carried = [_unfinished(*each) for each in _games(room) if games and each[0].check]
    exported = {game.id: legacy.export(campaign) for game, legacy, campaign in room.campaigns}
    played = {entry.game for entry in chronicle}
    more = {game: part for game, part in exported.items() if game in played and game != FIRST}
    finished = [_finished(entry) for entry in chronicle]
    file = {
        "format": FORMAT,
        "game": FIRST,
        "name": house.name,
        "elves": [_elf(room, player) for player in people(room)],
        "options": choices.known(room.options, room, per_seat=False),
        "campaign": exported[FIRST],
        **({"campaigns": more} if more else {}),
        **({"on_the_table": room.game} if room.game != FIRST else {}),
        **({"ceremony": True} if _ceremony_waits(room) else {}),
        "chronicle": finished,
        **({"games": pack(carried)} if carried else {}),
        **({} if room.reactions else {"reactions": False}),
        **({"jar": room.jar} if room.jar else {}),
        **keepsakes.written(room),
        **sums.written(room, records or {}),
    }
    compact = msgspec.json.encode(file)
    if len(compact) > LARGEST:
        earlier, latest = finished[:-_LEFT_READABLE], finished[-_LEFT_READABLE:]
        compact = msgspec.json.encode(file | {"chronicle": latest, "earlier": pack(earlier)})
    readable = msgspec.json.format(compact, indent=1) + b"\n"
    return readable if len(readable) <= LARGEST else compact


def leaves_games_out(room: Room, *, games: bool) -> bool:
    return any(not (games and rules.check) for rules, *_rest in _games(room))


def _ceremony_waits(room: Room) -> bool:
    """Whether the last game's ceremony is unfinished. A game without a winner has none."""
    return bool(campaigns.rite(room) and (room.winners or campaigns.ceremony_in_lobby(room)))


def _games(room: Room) -> list[tuple[AnyGame, Match, Iterable[Player], bool, int | None]]:
    """Each unfinished game: its rules, its match, its players, whether it is running, and when it
    was set aside."""
    aside = [(GAMES[s.game], s.match, s.players, False, s.at) for s in house_of(room).shelved]
    if room.match and not room.result:
        return [*aside, (room.rules, room.match, room.seats.values(), True, None)]
    return [*aside]


def _elf(room: Room, player: Player) -> dict[str, Any]:
    return {
        "id": player.id,
        "name": player.name,
        "colour": player.colour,
        "little": player.little,
        "options": choices.known(player.options, room, per_seat=True),
        **_age(player),
    }


def _age(player: Player) -> dict[str, Any]:
    if given := player.given_age:
        return {"age": given.years, "age_given": datetime.fromtimestamp(given.at, UTC)}
    return {"age": player.age} if player.age else {}


def _finished(entry: Entry) -> dict[str, Any]:
    return {
        "at": datetime.fromtimestamp(entry.at, UTC),
        "winner": next(iter(entry.winners), None),
        "players": {seat: (who.id, who.name) for seat, who in entry.players.items()},
        **({"game": entry.game} if entry.game != FIRST else {}),
        **({"also_won": entry.winners[1:]} if entry.winners[1:] else {}),
    }


def _unfinished(
    rules: AnyGame, match: Match, players: Iterable[Player], running: bool, at: int | None
) -> dict[str, Any]:
    def seat(player: Player) -> dict[str, Any]:
        if player.bot:
            memory = match.memories.get(player.colour) or rules.memory_type()
            bot = {"name": player.name, "level": player.bot, "memory": memory}
            return {"id": player.id, "bot": bot}
        sights = match.sights.get(player.colour)
        return {"id": player.id, **({"saw": sights.owner} if sights else {})}

    seats = {player.colour: seat(player) for player in players}
    other = {"game": rules.id} if rules.id != FIRST else {}
    when = {"set_aside": datetime.fromtimestamp(at, UTC)} if at else {}
    return {"running": running, "seats": seats, "state": match.state, **other, **when}
