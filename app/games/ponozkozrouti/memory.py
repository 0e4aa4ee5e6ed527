"""What a bot has seen of the tiles, and how it forgets."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti.events import Ended, Event, Swapped, Washed
from app.games.ponozkozrouti.floor import Cell, Tile
from app.games.ponozkozrouti.view import HuntView
from app.games.ponozkozrouti.washer import one_place_round
from app.games.protocol import Level


class Memory(Struct, frozen=True):
    tiles: dict[Cell, Tile] = {}


class _Mind(NamedTuple):
    """In percent."""

    notices: int
    """A tile that somebody else searches or shows, or tiles that change places."""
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
        if isinstance(event, Swapped | Washed) and happens(mind.notices):
            goes = one_place_round(event.cells)
            tiles = {goes.get(cell, cell): tile for cell, tile in tiles.items()}
        elif isinstance(event, Ended):
            tiles = {cell: tile for cell, tile in tiles.items() if happens(mind.keeps)}
    noticed = view.shown if view.shown and happens(mind.notices) else {}
    anothers = view.team and not view.actions
    peeked = view.peeked if view.peeked and (not anothers or happens(mind.notices)) else {}
    return Memory({**tiles, **noticed, **peeked})


def of(view: HuntView) -> Memory:
    return Memory({**view.faint, **view.shown, **view.peeked})


def only(view: HuntView, memory: Memory) -> HuntView:
    def known(faces: dict[Cell, Tile]) -> dict[Cell, Tile]:
        return {cell: tile for cell, tile in faces.items() if cell in memory.tiles}

    peeked = view.peeked if view.team else known(view.peeked)
    return replace(view, faint=known(view.faint), peeked=peeked)
