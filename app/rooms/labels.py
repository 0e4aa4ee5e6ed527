"""What each player is called on the screen. No two in a room are called the same."""

from collections.abc import Iterable, Mapping
from itertools import chain, count

from app.games.protocol import Colour
from app.rooms import names
from app.rooms.room import Room


def of_players(room: Room, figures: Mapping[Colour, str]) -> dict[int, str]:
    """Each player's label, by id. Typed names come first, and a figure's name may get a number."""
    labels: dict[int, str] = {}
    for player in sorted(room.players, key=lambda player: (not player.name, player.id)):
        labels[player.id] = apart(player.name or figures[player.colour], labels.values())
    return labels


def apart(name: str, others: Iterable[str]) -> str:
    taken = {names.key(other) for other in others}
    tries = chain([name], (f"{name} {number}" for number in count(2)))
    return next(label for label in tries if names.key(label) not in taken)
