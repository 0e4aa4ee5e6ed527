"""Pond: a pexeso of five pairs. A turn is two cards, and all who have the most pairs win."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import (
    Colour,
    Game,
    IllegalActionError,
    Options,
    Result,
    Turn,
    insist,
    seat_after,
)

DECK = tuple(sorted(("duck", "fish", "lily", "newt", "snail") * 2))


class State(Struct, frozen=True):
    seats: tuple[Colour, ...]
    turn: Colour
    cards: tuple[str, ...]
    owners: tuple[Colour | None, ...]
    up: tuple[int, ...] = ()  # Two that differ stay up until the next card is turned.
    turns: int = 0


class View(Struct, frozen=True):
    faces: tuple[str | None, ...]
    owners: tuple[Colour | None, ...]
    up: tuple[int, ...]


class Flipped(Struct, frozen=True, tag="flipped"):
    seat: Colour
    place: int
    face: str


class Paired(Struct, frozen=True, tag="paired"):
    seat: Colour


class Memory(Struct, frozen=True):
    faces: tuple[str | None, ...] = (None,) * len(DECK)


Event = Flipped | Paired


def start(seats: Sequence[Colour], options: Options, chance: Chance) -> State:
    return State(tuple(seats), seats[0], tuple(chance.shuffled(DECK)), (None,) * len(DECK))


def _free(table: State | View) -> list[int]:
    held = table.up if len(table.up) == 1 else ()
    return [at for at, owner in enumerate(table.owners) if owner is None and at not in held]


def _face_down(state: State) -> list[int]:
    return [at for at in _free(state) if at not in state.up]


def actions(state: State) -> Turn | None:
    free = _free(state)
    return Turn(state.turn, tuple(f"flip:{at}" for at in free)) if free else None


def apply(state: State, action: str, chance: Chance) -> tuple[State, tuple[Event, ...]]:
    turn = actions(state)
    if turn is None or action not in turn.actions:
        raise IllegalActionError(action)
    place = int(action.partition(":")[2])
    flipped = Flipped(state.turn, place, state.cards[place])
    if len(state.up) != 1:
        return replace(state, up=(place,)), (flipped,)
    both = (state.up[0], place)
    after = replace(state, up=both, turn=seat_after(state.turn, state.seats), turns=state.turns + 1)
    if state.cards[both[0]] != flipped.face:
        return after, (flipped,)
    owners = tuple(state.turn if at in both else owner for at, owner in enumerate(state.owners))
    return replace(after, up=(), owners=owners), (flipped, Paired(state.turn))


def leave(state: State, seat: Colour, chance: Chance) -> tuple[State, tuple[Event, ...]]:
    if seat == state.turn:
        state = replace(state, turn=seat_after(state.turn, state.seats), up=())
    return replace(state, seats=tuple(other for other in state.seats if other != seat)), ()


def result(state: State) -> Result | None:
    if actions(state):
        return None
    return Result(tuple(sorted(state.seats, key=state.owners.count, reverse=True)), state.turns)


def winners(state: State) -> tuple[Colour, ...]:
    most = max(map(state.owners.count, state.seats))
    return tuple(seat for seat in state.seats if state.owners.count(seat) == most)


def view(state: State, seat: Colour | None) -> View:
    hidden = _face_down(state)
    faces = tuple(None if at in hidden else card for at, card in enumerate(state.cards))
    return View(faces, state.owners, state.up)


def redraw(state: State, seat: Colour | None, chance: Chance) -> State:
    hidden = _face_down(state)
    drawn = dict(zip(hidden, chance.shuffled([state.cards[at] for at in hidden]), strict=True))
    return replace(state, cards=tuple(drawn.get(at, card) for at, card in enumerate(state.cards)))


def remember(
    memory: Memory, level: str, view: View, events: Sequence[Event], chance: Chance
) -> Memory:
    return Memory(tuple(now or then for now, then in zip(view.faces, memory.faces, strict=True)))


def bot(view: View, memory: Memory, level: str, chance: Chance) -> str:
    free = _free(view)
    twins = [at for at in free if len(view.up) == 1 and memory.faces[at] == view.faces[view.up[0]]]
    unseen = [at for at in free if memory.faces[at] is None]
    return f"flip:{chance.choice(twins or unseen or free)}"


def check(state: State, seats: Sequence[Colour], memories: object, campaign: object) -> None:
    insist(state.seats == tuple(seats) and state.turn in seats, "seats")
    insist(tuple(sorted(state.cards)) == DECK, "cards")
    insist(len(state.owners) == len(DECK), "owners")
    insist(len(set(zip(state.cards, state.owners, strict=True))) == len(set(DECK)), "owners")
    lying = {at for at, owner in enumerate(state.owners) if owner is None}
    insist(len(set(state.up) & lying) == len(state.up) <= 2, "up")
    insist(state.turns >= 0, "turns")


GAME = Game(
    id="pond",
    folder="pond",
    state_type=State,
    event_type=Event,
    memory_type=Memory,
    options=lambda campaign: (),
    start=start,
    actions=actions,
    apply=apply,
    leave=leave,
    result=result,
    winners=winners,
    view=view,
    witnessed=lambda events, seat: events,
    redraw=redraw,
    remember=remember,
    bot=bot,
    beats=len,
    check=check,
)
