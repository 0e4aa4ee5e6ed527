"""A race as it is stored."""

from typing import Literal

from msgspec import Struct

from app.games.protocol import Colour
from app.games.raz_dva.board import BOARDS, Board, Pawn, Swamp
from app.games.raz_dva.dice import Sum, Throw
from app.learning.learner import Learner
from app.learning.questions import Level

Loop = Literal["full", "short", "kind"]
Dice = Literal["box", "pick"]


class Opening(Struct, frozen=True, tag="opening"):
    """Rolling for who starts. `rolls` are this round's, and `rivals` are those still in it."""

    rivals: tuple[Colour, ...]
    rolls: dict[Colour, int]


class RollSum(Struct, frozen=True, tag="roll-sum"):
    pass


class Pick(Struct, frozen=True, tag="pick"):
    """With `dice: pick`: three number dice lie there, and two of them are to make the sum."""

    throw: Throw


class Lay(Struct, frozen=True, tag="lay"):
    """With `hands`: the dice lie as they fell, and the child picks the one that goes first."""

    sum: Sum


class AnswerSum(Struct, frozen=True, omit_defaults=True, tag="answer-sum"):
    sum: Sum
    misses: int = 0
    question: str | None = None
    """What is asked in place of the dice."""
    cards: tuple[int, ...] = ()
    """The answers on offer, where they are not all thirteen."""
    helped: bool = False
    """The child has asked how it is done."""

    @property
    def text(self) -> str:
        return self.question or f"{''.join(self.sum.faces)}=?"


class Hop(Struct, frozen=True, tag="hop"):
    """With `hands`: a walk, stone by stone."""

    steps: int
    hopped: int = 0


class RollParity(Struct, frozen=True, tag="roll-parity"):
    pass


class AnswerParity(Struct, frozen=True, omit_defaults=True, tag="answer-parity"):
    number: int
    misses: int = 0
    helped: bool = False


class RollSign(Struct, frozen=True, tag="roll-sign"):
    pass


class Over(Struct, frozen=True, tag="over"):
    pass


Phase = (
    Opening | RollSum | Pick | Lay | AnswerSum | Hop | RollParity | AnswerParity | RollSign | Over
)


class Roll(Struct, frozen=True, omit_defaults=True):
    """The dice that lie on the table."""

    seat: Colour
    faces: tuple[str, ...]
    question: str | None = None
    """What lies there in place of the dice, which would give its answer away."""


class Report(Struct, frozen=True, omit_defaults=True):
    """How a child's sums went. Even-or-odd questions are not counted."""

    asked: int = 0
    right: int = 0
    """Right first time, without help."""
    practise: tuple[Sum, ...] = ()
    """Missed, or answered after help."""
    missed: tuple[str, ...] = ()
    """The same, of the questions that the dice did not ask."""
    helped: int = 0
    """Right first time, but after help."""


class Race(Struct, frozen=True, omit_defaults=True, dict=True):
    loop: Loop
    until_all_home: bool
    pawns: dict[Colour, Pawn]
    """In seat order."""
    reports: dict[Colour, Report]
    """One for each seat that does its own sums, or has done in this race."""
    turn: Colour
    phase: Phase
    roll: Roll | None = None
    turns_caught: dict[Colour, int] = {}
    home: tuple[Colour, ...] = ()
    turns: int = 0
    helped: tuple[Colour, ...] = ()
    """Seats that keep their report, although the game now does their sums."""
    levels: dict[Colour, Level] = {}
    """Where it is not `box`."""
    hands: tuple[Colour, ...] = ()
    learners: dict[Colour, Learner] = {}
    grows_on: bool = False
    """`growing` has the dice, and the sums beyond twenty. Older races replay without them."""
    swamp: Swamp = "box"
    dice: Dice = "box"

    @property
    def board(self) -> Board:
        return BOARDS[self.swamp]

    def asks(self, seat: Colour) -> bool:
        return seat in self.reports and seat not in self.helped

    def level(self, seat: Colour) -> Level:
        """Where the game does the sums, it shows the dice."""
        return self.levels.get(seat, "box") if self.asks(seat) else "box"
