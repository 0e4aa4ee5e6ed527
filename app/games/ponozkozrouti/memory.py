"""What a bot has seen of the tiles, and how it forgets."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti.events import Ended, Event, Swapped
from app.games.ponozkozrouti.floor import Cell, Tile
from app.games.ponozkozrouti.view import HuntView
from app.games.protocol import Level


class Memory(Struct, frozen=True):
    tiles: dict[Cell, Tile] = {}


class _Mind(NamedTuple):
    """In percent."""

    notices: int
    """A tile that somebody searches, or a swap."""
    keeps: int
    """Each tile, through each turn."""


_MINDS: dict[Level, _Mind] = {
    "easy": _Mind(notices=35, keeps=74),
    "normal": _Mind(notices=80, keeps=95),
    "hard": _Mind(notices=100, keeps=100),
}


def remember(
    memory: Memory, level: Level, view: HuntView, events: Sequence[Event], chance: Chance
) -> Memory:
    def happens(percent: int) -> bool:
        return percent == 100 or chance.below(100) < percent

    mind, tiles = _MINDS[level], memory.tiles
    for event in events:
        if isinstance(event, Swapped) and happens(mind.notices):
            one, other = event.cells
            tiles = {{one: other, other: one}.get(c, c): tile for c, tile in tiles.items()}
        elif isinstance(event, Ended):
            tiles = {cell: tile for cell, tile in tiles.items() if happens(mind.keeps)}
    noticed = view.shown if view.shown and happens(mind.notices) else {}
    return Memory({**tiles, **noticed, **view.peeked})


def of(view: HuntView) -> Memory:
    return Memory({**view.faint, **view.shown, **view.peeked})


def only(view: HuntView, memory: Memory) -> HuntView:
    def known(faces: dict[Cell, Tile]) -> dict[Cell, Tile]:
        return {cell: tile for cell, tile in faces.items() if cell in memory.tiles}

    return replace(view, faint=known(view.faint), peeked=known(view.peeked))
