"""There is nothing to decide in a race: a bot of any level rolls, and adds right."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Level
from app.games.raz_dva.dice import parity_of
from app.games.raz_dva.events import Event, Helped, Missed, Walked
from app.games.raz_dva.view import RaceView


class Memory(Struct, frozen=True, omit_defaults=True):
    misses: int = 0
    """One's own wrong answers to the question that is open. A bot makes none."""
    helped: bool = False


def remember(
    memory: Memory, _level: Level, _view: RaceView, events: Sequence[Event], _chance: Chance
) -> Memory:
    for event in events:
        match event:
            case Missed():
                memory = replace(memory, misses=memory.misses + 1)
            case Helped():
                memory = replace(memory, helped=True)
            case _:
                memory = Memory()
    return memory


def private_in(view: RaceView) -> Memory:
    return Memory(view.misses, view.helped)


def only_own(view: RaceView, memory: Memory) -> RaceView:
    misses = min(view.misses, memory.misses)
    return replace(view, misses=misses, helped=view.helped and memory.helped)


def choose(view: RaceView, _memory: Memory, _level: Level, _chance: Chance) -> str:
    if view.sum:
        return f"answer:{view.sum.result}"
    if view.number:
        return f"answer:{parity_of(view.number)}"
    if view.step == "lay" and view.roll:
        return f"lay:{max(view.roll.faces[::2])}"
    return "hop" if view.hop_to is not None else "roll"


def beats(events: Sequence[Event]) -> float:
    return sum(len(event.path) / 3 if isinstance(event, Walked) else 0.9 for event in events)
