"""A hunt for socks as it is stored, secrets and all."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.games.ponozkozrouti.floor import FURNITURE, NEXT_TO, Cell, Furniture, Monster, Tile
from app.games.ponozkozrouti.socks import PAIRS_TO_WIN, Pair, Sock
from app.games.protocol import Colour

Rule = Literal[
    "gentle", "drawers", "swap",
    "rainbow", "smelly", "cookies", "torch",
    "washer", "boomerang", "tunnels", "line",
]  # fmt: skip
Tokens = Literal["any", "matching"]
"""Which token pays for a tile of one's own colour: any, or that of its furniture."""
Strength = Literal["easy", "normal", "hard"]
Face = Monster | Literal["any"]


class Roll(Struct, frozen=True, tag="roll"):
    pass


class ChooseMonster(Struct, frozen=True, tag="choose-monster"):
    pass


class MoveMonster(Struct, frozen=True, tag="move-monster"):
    monster: Monster


class Lift(Struct, frozen=True, tag="lift"):
    """With `hands`: the monster has moved. Its eye is decided only when the player lifts it."""

    monster: Monster


class Awake(Struct, frozen=True, tag="awake"):
    monster: Monster


class Hungry(Struct, frozen=True, tag="hungry"):
    """Together: the monster has woken, and the player has a cookie."""

    monster: Monster


class Dozing(Struct, frozen=True, tag="dozing"):
    """Together: while the monster sleeps, the player may look around it."""

    monster: Monster


class Peeking(Struct, frozen=True, tag="peeking"):
    monster: Monster
    cell: Cell


class MoveElf(Struct, frozen=True, tag="move-elf"):
    sleeper: Monster | None = None
    """The monster that has just moved and fallen asleep."""
    again: bool = False
    """The elf has just drawn a boomerang sock."""


class ElfMoved(Struct, frozen=True, tag="elf-moved"):
    origin: Cell
    before: MoveElf


class Shining(Struct, frozen=True, tag="shining"):
    cells: tuple[Cell, ...]


class HasLooked(Struct, frozen=True, tag="has-looked"):
    """After the torch or a gift, neither of which can be taken back."""


class Draw(Struct, frozen=True, tag="draw"):
    """With `hands`: the player pulls socks out of the bag. Each is decided only as it comes."""

    left: int
    found: bool
    """A search has earned them. Otherwise it is the sock for an elf with no tokens."""


class Over(Struct, frozen=True, tag="over"):
    pass


Phase = (
    Roll | ChooseMonster | MoveMonster | Awake | Peeking | MoveElf | ElfMoved | Shining | HasLooked
    | Hungry | Dozing | Lift | Draw | Over
)  # fmt: skip


class Elf(Struct, frozen=True, omit_defaults=True):
    """All of this lies open on the table."""

    cell: Cell
    tokens: tuple[Furniture, ...] = FURNITURE
    odd: tuple[Sock, ...] = ()
    """In the order gained."""
    pairs: tuple[Pair, ...] = ()
    """On the feet, the hands and the ears."""
    cookies: int = 0
    charges: int = 0
    for_the_team: bool = False
    """Every pair counts, also a fourth, and stays if the elf leaves. Not in the first edition."""
    drawn: tuple[Sock, ...] = ()
    """Pulled out of the bag by hand. Pairing waits for the last, as it does without `hands`."""

    @property
    def dressed(self) -> bool:
        """It has no use for another pair."""
        return len(self.pairs) == PAIRS_TO_WIN and not self.for_the_team

    def without_token(self, token: Furniture | None) -> "Elf":
        return replace(self, tokens=tuple(kind for kind in self.tokens if kind != token))


class Team(Struct, frozen=True, omit_defaults=True):
    """The elves, when they play together against the monsters."""

    strength: Strength
    """Of the monsters."""
    goal: int
    """The elves win when they wear this many pairs between them."""
    limit: int
    """They lose when the lairs hold this many socks."""
    wakes: int = 50
    """How often a monster's eye opens, in percent."""
    king: bool = False
    eaten: tuple[Sock, ...] = ()
    """These count as in the lairs, and no elf gets them back."""
    kept: tuple[Pair, ...] = ()
    """The pairs of elves who have left."""


class Hunt(Struct, frozen=True, omit_defaults=True, dict=True):
    rules: tuple[Rule, ...]
    tiles: dict[Cell, Tile]
    monsters: dict[Monster, Cell]
    lairs: dict[Monster, tuple[Sock, ...]]
    bag: dict[Sock, int]
    elves: dict[Colour, Elf]
    """In seat order."""
    starter: Colour
    turn: Colour
    phase: Phase
    face_up: tuple[Cell, ...] = ()
    shown: Cell | None = None
    """A searched tile that has been turned back. Everybody sees it until the next action."""
    seen: dict[Colour, tuple[Cell, ...]] = {}
    """For each seat with the `memory` variant, where the tiles that it has seen lie now."""
    die: Face | None = None
    smelly: Colour | None = None
    turns: int = 0
    tokens: Tokens = "matching"
    """A stored game that does not say was begun with `matching`."""
    auto: tuple[Colour, ...] = ()
    """The seats whose monsters move by themselves."""
    emptied: tuple[Cell, ...] = ()
    """Where the tiles lie that have paid and been turned back, if any token pays."""
    team: Team | None = None
    whiffs: bool = False
    """The smelly sock goes to whoever finds nothing, and decides their monster's next eye."""
    drum: tuple[Sock, ...] = ()
    """In the washing machine."""
    line: tuple[Sock, ...] = ()
    flying: tuple[tuple[Colour, Monster], ...] = ()
    """For each boomerang sock stolen since its owner's last turn: the owner, and the lair."""
    safe: tuple[Colour, ...] = ()
    """The seats that cannot be robbed."""
    hands: tuple[Colour, ...] = ()
    """The seats that lift their monsters and draw their socks themselves."""

    @property
    def victims(self) -> tuple[Colour, ...]:
        """Whom this turn's monster may rob, if it gets next to them."""
        if "gentle" in self.rules:
            return ()
        spared = self.safe if self.team else (*self.safe, self.turn, self.smelly)
        return tuple(seat for seat in self.elves if seat not in spared)

    @property
    def owes_a_sock(self) -> bool:
        """To an elf with no tokens and nobody to rob, who could otherwise never finish."""
        if self.elf.tokens or not ("gentle" in self.rules or self.safe):
            return False
        return not self.victims

    @property
    def hoard(self) -> int:
        """The socks that the monsters have."""
        return sum(map(len, self.lairs.values())) + (len(self.team.eaten) if self.team else 0)

    @property
    def decided(self) -> bool:
        if self.team is None:
            return self.elf.dressed
        lost = self.hoard >= self.team.limit or not any(self.bag.values())
        return lost or self.pairs >= self.team.goal

    @property
    def watchers(self) -> tuple[Colour, ...]:
        """Who sees what the player on turn looks at."""
        return tuple(self.elves) if self.team else (self.turn,)

    @property
    def tunnels(self) -> bool:
        return "tunnels" in self.rules

    @property
    def pairs(self) -> int:
        kept = len(self.team.kept) if self.team else 0
        return kept + sum(len(elf.pairs) for elf in self.elves.values())

    @property
    def winners(self) -> tuple[Colour, ...]:
        """Of a finished hunt."""
        if self.team is None:
            return (self.turn,)
        return tuple(self.elves) if self.pairs >= self.team.goal else ()

    @property
    def elf(self) -> Elf:
        return self.elves[self.turn]

    @property
    def figures(self) -> frozenset[Cell]:
        return frozenset([*self.monsters.values(), *(elf.cell for elf in self.elves.values())])

    @property
    def looked_at(self) -> tuple[Cell, ...]:
        """What the player on turn is looking at: alone, unless the elves play together."""
        match self.phase:
            case Peeking(cell=cell):
                return (cell,)
            case Shining(cells):
                return cells
            case _:
                return ()

    def is_face_down(self, cell: Cell) -> bool:
        return cell in self.tiles and cell not in self.face_up

    def face_down_next_to(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple(other for other in NEXT_TO[cell] if self.is_face_down(other))

    def token_for(self, seat: Colour, elf: Elf, tile: Tile) -> Furniture | None:
        """The token that the elf would spend on finding that tile."""
        matching = next((kind for kind in elf.tokens if tile == f"{seat}:{kind}"), None)
        if matching or self.tokens == "matching" or not tile.startswith(f"{seat}:"):
            return matching
        return next(iter(elf.tokens), None)

    def with_elf(self, elf: Elf, seat: Colour | None = None) -> "Hunt":
        return replace(self, elves={**self.elves, seat or self.turn: elf})

    def seen_by(self, seats: tuple[Colour, ...], cells: tuple[Cell, ...]) -> "Hunt":
        seen = {
            seat: tuple(sorted({*known, *cells})) if seat in seats else known
            for seat, known in self.seen.items()
        }
        return replace(self, seen=seen)

    def with_tiles_moved(self, goes: Mapping[Cell, Cell]) -> "Hunt":
        """Moves tiles, together with all that the players know about them."""

        def moved(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
            return tuple(goes.get(cell, cell) for cell in cells)

        return replace(
            self,
            tiles=self.tiles | {to: self.tiles[cell] for cell, to in goes.items()},
            face_up=moved(self.face_up),
            seen={seat: moved(cells) for seat, cells in self.seen.items()},
            emptied=moved(self.emptied),
        )
