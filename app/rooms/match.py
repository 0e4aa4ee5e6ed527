"""One game, from its start to its end."""

from typing import Any, Literal

from msgspec import Struct

from app.games.protocol import Colour
from app.learning.questions import Level
from app.rooms.people import Who

Outcome = Literal["right", "missed"]


class Sights(Struct, frozen=True):
    """What the two who have played one seat have each seen, in the game's type for a memory."""

    owner: Any
    stand_in: Any


class OwnSum(Struct, frozen=True, omit_defaults=True):
    """The latest sum that a child was given while others played."""

    number: int
    """The room's version when it was posed, so no other sum of hers has it."""
    turn: int
    """The game's number for the turn in which it was posed."""
    level: Level
    question: str
    before: tuple[str, ...] = ()
    """Her last few, which do not come again yet."""
    outcome: Outcome | None = None


class Match(Struct, frozen=True, omit_defaults=True):
    """One game in play. Only the game looks inside its state."""

    state: Any
    memories: dict[Colour, Any] = {}
    """Of the bots."""
    sights: dict[Colour, Sights] = {}
    """Of the seats that have had a stand-in."""
    rules: int = 1
    """The version of the rules that it began with."""
    gone: dict[Colour, Who] = {}
    """Those who have left it."""
    again: tuple[Colour, ...] = ()
    """Once it is over: those who have asked for another."""
    unlogged: bool = False
    """The log lacks some of its moves: it came in a file, or a child's answers were erased."""
    meanwhile: dict[int, OwnSum] = {}
    """By person."""
