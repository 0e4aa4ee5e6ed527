"""What a seat or an onlooker may know. The faces of tiles reach a browser or a bot only here."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from app.games.once import once
from app.games.ponozkozrouti import elf_part, line, monster_part, offer, rules, together, watching
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import TILED, Cell, Monster, Tile, crawls
from app.games.ponozkozrouti.offer import Offer
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import (
    Awake,
    ChooseMonster,
    Dozing,
    Draw,
    Elf,
    Face,
    Hungry,
    Hunt,
    Lift,
    MoveElf,
    MoveMonster,
    Peeking,
    Roll,
    Rule,
    Team,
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
    """What is there: for that player alone, unless the elves play together."""
    faint: dict[Cell, Tile]
    """With the `memory` variant: the other tiles that this seat has seen."""
    tokens: Tokens
    emptied: tuple[Cell, ...]
    """Face-down tiles that everybody has seen pay, and that will not pay again."""
    idle: tuple[Cell, ...]
    """For the seat whose elf is to move: the cells on which its turn would end at once."""
    team: Team | None
    pairs: int
    """That the elves wear between them."""
    hoard: int
    """The socks in the lairs, and those eaten."""
    plans: dict[Monster, tuple[Cell, ...]]
    """Together, until a monster sets out: the steps that each would take."""
    whiffs: bool
    drum: tuple[Sock, ...]
    line: tuple[Sock, ...]
    trades: dict[Sock, Sock]
    """What the elf on turn could hang on the line, and what it would take down."""
    homing: tuple[tuple[Colour, Monster], ...]
    """For each boomerang sock that will fly back: its owner, and the lair where it lies."""
    again: bool
    """The elf goes again, for a boomerang sock."""
    tunnelled: tuple[Cell, ...]
    """For the seat on turn: the places on offer to which the way leads through a tunnel."""
    leaders: tuple[Colour, ...]
    """Those with the most pairs. Nobody while all are level."""
    safe: tuple[Colour, ...]
    at_risk: tuple[Colour, ...]
    """Those with an odd sock that this turn's monster could steal, if it got next to them."""
    to_draw: int
    """The socks that the player on turn has yet to pull out of the bag."""
    finds: dict[Cell, Colour]
    """The face-down tiles that everybody is being shown, each with the elf whom it would pay."""
    cues: dict[Colour, watching.Cue]
    """What each seat should notice while it waits."""
    first_round: bool
    for_children: bool
    """Somebody has a child's help."""

    @property
    def offer(self) -> Offer:
        return offer.of(self.actions)

    @property
    def picks_a_deed(self) -> bool:
        """Before a tap on the floor. Beside a sleeper, a peek alone needs no choice."""
        return self.step == "awake" or (self.step == "dozing" and bool(self.offer.swaps))


def view(hunt: Hunt, seat: Colour | None) -> HuntView:
    seen = _onlookers_view(hunt)
    if seat == hunt.turn and (turn := rules.actions(hunt)):
        seen = replace(
            seen,
            actions=turn.actions,
            peeked=_faces(hunt, hunt.looked_at),
            idle=elf_part.idle_cells(hunt) if isinstance(hunt.phase, MoveElf | Peeking) else (),
            tunnelled=_tunnelled(hunt, turn.actions) if hunt.tunnels else (),
        )
    if seat and (remembered := hunt.seen.get(seat)):
        in_sight = (*seen.face_up, *seen.shown, *seen.peeked)
        seen = replace(seen, faint=_faces(hunt, [c for c in remembered if c not in in_sight]))
    return seen


def _faces(hunt: Hunt, cells: Sequence[Cell]) -> dict[Cell, Tile]:
    """In reading order."""
    return {cell: hunt.tiles[cell] for cell in TILED if cell in cells} if cells else {}


@once
def _onlookers_view(hunt: Hunt) -> HuntView:
    phase = hunt.phase
    match phase:
        case (
            MoveMonster(monster)
            | Lift(monster)
            | Awake(monster)
            | Peeking(monster)
            | Hungry(monster)
            | Dozing(monster)
        ):
            active: Monster | None = monster
        case _:
            active = phase.sleeper if isinstance(phase, MoveElf) else None
    foreseen = hunt.team and isinstance(phase, Roll | ChooseMonster)
    return HuntView(
        rules=hunt.rules,
        turn=hunt.turn,
        step=str(phase.__struct_config__.tag),
        actions=(),
        die=hunt.die,
        monster=active,
        awake=isinstance(phase, Hungry if hunt.team else Awake | Peeking),
        monsters=hunt.monsters,
        lairs=hunt.lairs,
        elves=hunt.elves,
        bag=sum(hunt.bag.values()),
        smelly=hunt.smelly,
        face_up=_faces(hunt, hunt.face_up),
        shown=_faces(hunt, (hunt.shown,) if hunt.shown else ()),
        looked_at=hunt.looked_at,
        peeked=_faces(hunt, hunt.looked_at if hunt.team else ()),
        faint={},
        tokens=hunt.tokens,
        emptied=hunt.emptied,
        idle=(),
        team=hunt.team,
        pairs=hunt.pairs,
        hoard=hunt.hoard,
        plans={m: together.plan(hunt, m) for m in hunt.monsters} if foreseen else {},
        whiffs=hunt.whiffs,
        drum=hunt.drum,
        line=hunt.line,
        trades=line.trades(hunt.elf, hunt.line) if hunt.line else {},
        homing=tuple(each for each in hunt.flying if "boomerang" in hunt.lairs[each[1]]),
        again=isinstance(phase, MoveElf) and phase.again,
        tunnelled=(),
        leaders=_leaders(hunt),
        safe=hunt.safe,
        at_risk=tuple([victim for victim in hunt.victims if hunt.elves[victim].odd]),
        to_draw=phase.left if isinstance(phase, Draw) else 0,
        finds=watching.finds(hunt),
        cues=watching.cues(hunt),
        first_round=hunt.turns < len(hunt.elves),
        for_children=bool(hunt.hands or hunt.safe),
    )


def _leaders(hunt: Hunt) -> tuple[Colour, ...]:
    most = max([len(elf.pairs) for elf in hunt.elves.values()])
    ahead = tuple([colour for colour, elf in hunt.elves.items() if len(elf.pairs) == most])
    return ahead if len(ahead) < len(hunt.elves) else ()


def _tunnelled(hunt: Hunt, actions: Sequence[str]) -> tuple[Cell, ...]:
    if isinstance(hunt.phase, MoveMonster | Awake):
        monster = hunt.phase.monster
        start, paths = hunt.monsters[monster], monster_part.paths(hunt, monster)
    else:
        start, paths = hunt.elf.cell, elf_part.paths(hunt)
    return tuple(c for c, path in paths.items() if f"move:{c}" in actions and crawls(start, path))


def witnessed(events: Sequence[Event], _seat: Colour | None) -> Sequence[Event]:
    return events
