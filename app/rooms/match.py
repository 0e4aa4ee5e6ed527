"""One game, from its start to its end."""

from typing import Any

from msgspec import Struct

from app.games.protocol import Colour
from app.rooms.people import Who


class Sights(Struct, frozen=True):
    """What the two who have played one seat have each seen, in the game's type for a memory."""

    owner: Any
    stand_in: Any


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
