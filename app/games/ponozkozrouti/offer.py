"""The actions of the seat on turn, sorted by what they are about."""

from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from app.games.ponozkozrouti.floor import Cell


class Offer(Struct, frozen=True):
    verbs: frozenset[str]
    """Such as `move`, `steal` or `pass`."""
    monsters: tuple[str, ...]
    moves: tuple[Cell, ...]
    peeks: tuple[Cell, ...]
    swaps: tuple[tuple[str, ...], ...]
    """Pairs of cells."""
    steals: tuple[tuple[str, ...], ...]
    """Each is a victim and a sock."""
    gifts: tuple[tuple[str, ...], ...]
    """Each is a friend and a sock."""
    takes: tuple[str, ...]
    """Socks in a lair."""


@lru_cache(maxsize=4096)
def of(actions: tuple[str, ...]) -> Offer:
    by_verb = defaultdict[str, list[tuple[str, ...]]](list)
    for verb, *words in (action.split(":") for action in actions):
        by_verb[verb].append(tuple(words))

    def each(verb: str) -> tuple[str, ...]:
        return tuple(word for (word,) in by_verb[verb])

    return Offer(
        verbs=frozenset(by_verb),
        monsters=each("monster"),
        moves=each("move"),
        peeks=each("peek"),
        swaps=tuple(by_verb["swap"]),
        steals=tuple(by_verb["steal"]),
        gifts=tuple(by_verb["give"]),
        takes=each("take"),
    )
