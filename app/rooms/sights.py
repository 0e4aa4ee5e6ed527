"""What a person saw stays with that person, whoever else plays their seat."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Colour
from app.rooms.match import Sights
from app.rooms.room import Room


def view(room: Room, colour: Colour | None) -> Any:
    """The game as whoever plays that seat now may see it."""
    assert room.match
    rules = room.rules
    seen = rules.view(room.match.state, colour)
    if colour is None or rules.recall is None or not _is_divided(room, colour):
        return seen
    sights = _of(room, colour)
    return rules.recall.only(seen, sights.stand_in if room.seats[colour].stand_in else sights.owner)


def change_hands(room: Room, colour: Colour) -> Room:
    """Empties the stand-in's memory of a seat, because somebody else is about to play it."""
    if room.match is None or room.rules.recall is None:
        return room
    sights = Sights(_of(room, colour).owner, room.rules.memory_type())
    return replace(room, match=replace(room.match, sights={**room.match.sights, colour: sights}))


def forget(room: Room, colour: Colour) -> Room:
    """Empties both memories of a seat: its owner's and its stand-in's."""
    if room.match is None or room.rules.recall is None:
        return room
    sights = Sights(room.rules.memory_type(), room.rules.memory_type())
    return replace(room, match=replace(room.match, sights={**room.match.sights, colour: sights}))


def after(
    room: Room, state: Any, events: Sequence[Any], unlogged_chance: Chance
) -> dict[Colour, Sights]:
    """Each divided seat's memories after a move. An absent owner learns what an onlooker does."""
    rules = room.rules
    divided = [colour for colour in room.seats if _is_divided(room, colour)]
    if not divided:
        return {}

    def seen(memory: Any, seat: Colour | None) -> Any:
        witnessed = rules.witnessed(events, seat)
        return rules.remember(memory, "hard", rules.view(state, seat), witnessed, unlogged_chance)

    def both(colour: Colour) -> Sights:
        owner, stand_in = _of(room, colour).owner, _of(room, colour).stand_in
        if room.seats[colour].stand_in:
            return Sights(seen(owner, None), seen(stand_in, colour))
        return Sights(seen(owner, colour), stand_in)

    return {colour: both(colour) for colour in divided}


def _is_divided(room: Room, colour: Colour) -> bool:
    if room.match is None or room.rules.recall is None:
        return False
    return colour in room.match.sights or room.seats[colour].stand_in is not None


def _of(room: Room, colour: Colour) -> Sights:
    """Until a seat is divided, all that the game remembers for it is its owner's."""
    assert room.match
    assert room.rules.recall
    rules, recall = room.rules, room.rules.recall
    return room.match.sights.get(colour) or Sights(
        recall.of(rules.view(room.match.state, colour)), rules.memory_type()
    )
