"""What a seat or an onlooker may know. The faces of tiles reach a browser or a bot only here."""

from collections.abc import Sequence

from msgspec import Struct

from app.games.ponozkozrouti import elf_part, rules
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import TILED, Cell, Monster, Tile
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import (
    Awake,
    Elf,
    Face,
    Hunt,
    MoveElf,
    MoveMonster,
    Peeking,
    Rule,
    Tokens,
)
from app.games.protocol import Colour


class HuntView(Struct, frozen=True):
    rules: tuple[Rule, ...]
    turn: Colour
    step: str
    """The tag of the phase: see state.py."""
    actions: tuple[str, ...]
    """Empty unless it is this seat's turn."""
    die: Face | None
    """The latest roll, which may be the previous player's."""
    monster: Monster | None
    """The monster that is to move, is awake, or has just fallen asleep."""
    awake: bool
    monsters: dict[Monster, Cell]
    lairs: dict[Monster, tuple[Sock, ...]]
    elves: dict[Colour, Elf]
    bag: int
    smelly: Colour | None
    face_up: dict[Cell, Tile]
    shown: dict[Cell, Tile]
    """The tile that has just been searched and turned back."""
    looked_at: tuple[Cell, ...]
    """Where the player on turn is looking. Everybody knows this much."""
    peeked: dict[Cell, Tile]
    """What is there, for that player alone."""
    faint: dict[Cell, Tile]
    """With the `memory` variant: the other tiles that this seat has seen."""
    tokens: Tokens = "matching"
    emptied: tuple[Cell, ...] = ()
    """Face-down tiles that everybody has seen pay, and that will not pay again."""
    idle: tuple[Cell, ...] = ()
    """For the seat whose elf is to move: the cells on which its turn would end at once."""


def view(hunt: Hunt, seat: Colour | None) -> HuntView:
    def faces(cells: Sequence[Cell]) -> dict[Cell, Tile]:
        return {cell: hunt.tiles[cell] for cell in TILED if cell in cells} if cells else {}

    phase = hunt.phase
    turn = rules.actions(hunt) if seat == hunt.turn else None
    shown = (hunt.shown,) if hunt.shown else ()
    peeked = hunt.looked_at if turn else ()
    seen = hunt.seen.get(seat, ()) if seat else ()
    match phase:
        case MoveMonster(monster) | Awake(monster) | Peeking(monster):
            active: Monster | None = monster
        case _:
            active = phase.sleeper if isinstance(phase, MoveElf) else None
    return HuntView(
        rules=hunt.rules,
        turn=hunt.turn,
        step=str(phase.__struct_config__.tag),
        actions=turn.actions if turn else (),
        die=hunt.die,
        monster=active,
        awake=isinstance(phase, Awake | Peeking),
        monsters=hunt.monsters,
        lairs=hunt.lairs,
        elves=hunt.elves,
        bag=sum(hunt.bag.values()),
        smelly=hunt.smelly,
        face_up=faces(hunt.face_up),
        shown=faces(shown),
        looked_at=hunt.looked_at,
        peeked=faces(peeked),
        faint=faces([cell for cell in seen if cell not in (*hunt.face_up, *shown, *peeked)]),
        tokens=hunt.tokens,
        emptied=hunt.emptied,
        idle=elf_part.idle_cells(hunt) if turn and isinstance(phase, MoveElf | Peeking) else (),
    )


def witnessed(events: Sequence[Event], _seat: Colour | None) -> Sequence[Event]:
    return events
