"""The six-by-six floor, and how figures get about on it."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Literal, get_args

from app.games.protocol import COLOURS, Colour

Cell = str
Monster = Literal["violet", "orange", "pink", "teal", "king"]
Furniture = Literal["dresser", "wardrobe", "trunk", "basket"]
Tile = str
"""A colour and a piece of furniture, as in `red:trunk`."""
Paths = Mapping[Cell, tuple[Cell, ...]]
"""Each destination, in reading order, with the steps that lead there."""

FURNITURE: tuple[Furniture, ...] = get_args(Furniture)
CELLS: tuple[Cell, ...] = tuple(column + row for row in "123456" for column in "abcdef")
LAIRS: dict[Monster, Cell] = {"violet": "a1", "orange": "f1", "pink": "f6", "teal": "a6"}
MONSTERS: tuple[Monster, ...] = tuple(LAIRS)
"""Those of every hunt. The King has no lair."""
TILED: tuple[Cell, ...] = tuple(cell for cell in CELLS if cell not in LAIRS.values())
TILES: tuple[Tile, ...] = 2 * tuple(f"{colour}:{kind}" for colour in COLOURS for kind in FURNITURE)
ELF_STARTS: dict[Colour, Cell] = {"red": "c3", "blue": "d3", "green": "d4", "yellow": "c4"}
KING_START: Cell = "c1"
MIDDLE: tuple[Cell, ...] = ("c3", "d3", "d4", "c4")
"""Clockwise."""
STEPS = 3

PLACES: dict[Cell, tuple[int, int]] = {cell: (i % 6, i // 6) for i, cell in enumerate(CELLS)}
"""Column and row, from 0."""


def _offset(one: Cell, other: Cell) -> tuple[int, int]:
    return abs(PLACES[one][0] - PLACES[other][0]), abs(PLACES[one][1] - PLACES[other][1])


def distance(one: Cell, other: Cell) -> int:
    """In an elf's steps, on an empty floor."""
    return max(_offset(one, other))


def crawls(start: Cell, path: tuple[Cell, ...]) -> bool:
    """Whether one of the steps goes through a tunnel."""
    return any(distance(one, other) > 1 for one, other in pairwise((start, *path)))


def straight_distance(one: Cell, other: Cell) -> int:
    """In a monster's steps, on an empty floor."""
    return sum(_offset(one, other))


NEXT_TO = {cell: tuple(c for c in CELLS if sum(_offset(cell, c)) == 1) for cell in CELLS}
# Straight steps first, so that an elf does not zigzag where it need not.
AROUND = {c: NEXT_TO[c] + tuple(d for d in CELLS if _offset(c, d) == (1, 1)) for c in CELLS}
LAIR_NEXT_TO = {cell: monster for monster, lair in LAIRS.items() for cell in NEXT_TO[lair]}
_LAIR_CELLS = frozenset(LAIRS.values())
_MONSTER_TUNNELS = NEXT_TO | {
    lair: NEXT_TO[lair] + tuple(other for other in LAIRS.values() if other != lair)
    for lair in LAIRS.values()
}
_ELF_TUNNELS = AROUND | {
    cell: AROUND[cell] + tuple(c for c, other in LAIR_NEXT_TO.items() if other != lair)
    for cell, lair in LAIR_NEXT_TO.items()
}


@lru_cache(maxsize=1024)
def monster_paths(start: Cell, figures: frozenset[Cell], tunnels: bool = False) -> Paths:
    """One to three straight steps, never through a figure."""
    paths = _reachable(start, _MONSTER_TUNNELS if tunnels else NEXT_TO, blocked=figures)
    return {cell: paths[cell] for cell in CELLS if cell in paths and cell != start}


@lru_cache(maxsize=1024)
def elf_paths(start: Cell, figures: frozenset[Cell], tunnels: bool = False) -> Paths:
    """Up to three steps in any direction. Only an elf that is boxed in may cross figures."""
    obstacles = figures | _LAIR_CELLS
    steps = _ELF_TUNNELS if tunnels else AROUND
    boxed_in = obstacles.issuperset(steps[start])
    paths = _reachable(start, steps, blocked=_LAIR_CELLS if boxed_in else obstacles)
    return {c: paths[c] for c in CELLS if c in paths and (c == start or c not in figures)}


def _reachable(
    start: Cell, neighbours: Mapping[Cell, tuple[Cell, ...]], blocked: frozenset[Cell]
) -> Paths:
    paths: dict[Cell, tuple[Cell, ...]] = {start: ()}
    edge = [start]
    for _ in range(STEPS):
        reached, edge = edge, []
        for cell in reached:
            for step in neighbours[cell]:
                if step not in paths and step not in blocked:
                    paths[step] = (*paths[cell], step)
                    edge.append(step)
    return paths
