"""Taking a person's answers out of a match."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from msgspec.structs import replace

from app.games.protocol import COLOURS, AnyGame, Colour
from app.rooms.match import Match
from app.rooms.people import Player, Who
from app.rooms.room import Room


def others_than(room: Room, person: int) -> set[int]:
    """The people whose answers stay."""
    return {player.id for player in room.players if not player.bot} - {person}


def seats_to_clear(people: Mapping[Colour, Who], others: Set[int]) -> list[Colour]:
    """Every seat that is not one of the others'. A bot's seat may once have been the person's."""
    return [seat for seat in COLOURS if seat not in people or people[seat].id not in others]


def people_of(match: Match, players: Iterable[Player]) -> dict[Colour, Who]:
    """Who has each seat. A seat that somebody has left is theirs, even if a bot plays it now."""
    return {player.colour: Who(player.id, player.name) for player in players} | match.gone


def from_state(rules: AnyGame, state: Any, seats: Iterable[Colour]) -> Any:
    for seat in seats:
        state = rules.without_answers(state, seat) if rules.without_answers else state
    return state


def from_match(rules: AnyGame, match: Match, players: Iterable[Player], others: Set[int]) -> Match:
    seats = seats_to_clear(people_of(match, players), others)
    state = from_state(rules, match.state, seats)
    if state == match.state:
        return match
    sights = {seat: seen for seat, seen in match.sights.items() if seat not in seats}
    return replace(match, state=state, sights=sights, unlogged=True)


def from_the_table(room: Room, others: Set[int]) -> Room:
    match = room.match and from_match(room.rules, room.match, room.seats.values(), others)
    return room if match == room.match else room.with_match(match)
