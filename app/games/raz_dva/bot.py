"""There is nothing to decide or remember in a race: a bot of any level rolls, and adds right."""

from collections.abc import Sequence

from msgspec import Struct

from app.games.chance import Chance
from app.games.protocol import Level
from app.games.raz_dva.dice import parity_of
from app.games.raz_dva.events import Event, Walked
from app.games.raz_dva.view import RaceView


class Memory(Struct, frozen=True):
    pass


def remember(
    memory: Memory, _level: Level, _view: RaceView, _events: Sequence[Event], _chance: Chance
) -> Memory:
    return memory


def choose(view: RaceView, _memory: Memory, _level: Level, _chance: Chance) -> str:
    if view.sum:
        return f"answer:{view.sum.result}"
    if view.number:
        return f"answer:{parity_of(view.number)}"
    return "roll"


def beats(events: Sequence[Event]) -> float:
    return sum(len(event.path) / 3 if isinstance(event, Walked) else 0.9 for event in events)
