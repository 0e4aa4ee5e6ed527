"""A bot of any level rolls, adds right, and picks the pair of dice that gets it furthest."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Level
from app.games.raz_dva.board import Pawn
from app.games.raz_dva.dice import parity_of
from app.games.raz_dva.events import Bounced, Event, Flown, Helped, Hooted, Missed, Walked
from app.games.raz_dva.view import RaceView

_THE_LOOP = 15
"""About how many stones a pawn could walk in the turns that it loses in the loop."""
_A_WAIT = 1
"""The same, for an even or odd stone."""
_DICE_AHEAD = 2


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
    if view.ways:
        pawn = view.pawns[view.turn]
        return max(view.ways, key=lambda way: _worth(view, pawn, way.sum.result)).action
    if view.sum:
        return f"answer:{view.sum.result}"
    if view.number:
        return f"answer:{parity_of(view.number)}"
    if view.step == "lay" and view.roll:
        return f"lay:{max(view.roll.faces[::2])}"
    return "hop" if view.hop_to is not None else "roll"


def _worth(view: RaceView, start: Pawn, steps: int, dice_ahead: int = _DICE_AHEAD) -> float:
    """How far along a walk leaves the pawn, in stones, once the stone at its end has acted."""
    board = view.board
    pawn, _path = board.walk(start, steps, passing_catches=view.loop != "short")
    stone = pawn.stone
    if not steps:
        return _standing(view, start)
    if stone in board.toadstools:
        return _worth(view, pawn, steps, dice_ahead)
    if stone in board.numbers and dice_ahead:
        either_way = (board.numbers[stone], -board.numbers[stone])
        return sum(_worth(view, pawn, each, dice_ahead - 1) for each in either_way) / 2
    if stone in board.owls:
        friends = (other for seat, other in view.pawns.items() if seat != view.turn)
        return _standing(view, board.next_ahead(pawn, friends) or pawn)
    return _standing(view, Pawn(board.shortcuts[stone]) if stone in board.shortcuts else pawn)


def _standing(view: RaceView, pawn: Pawn) -> float:
    """In the loop one stone is as good as another, as only landing on the way out counts."""
    board = view.board
    if pawn.stone == board.finish:
        return 2 * board.finish
    if pawn.caught:
        return board.exit - _THE_LOOP
    if pawn.stone < board.entrance and view.loop != "short":
        return pawn.stone - board.entrance + board.exit - _THE_LOOP
    return pawn.stone - _A_WAIT * (pawn.stone in board.parities)


def beats(events: Sequence[Event]) -> float:
    return sum(map(_beats_of, events))


def _beats_of(event: Event) -> float:
    if isinstance(event, Walked):
        return len(event.path) / 3
    return 2.5 if isinstance(event, Bounced | Flown | Hooted) else 0.9
