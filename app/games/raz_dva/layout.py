"""Where the stones lie in the picture of the swamp, which is 900 wide and 1000 high."""

from collections.abc import Mapping
from functools import cache
from math import atan2, degrees, hypot
from typing import NamedTuple

from app.games.protocol import Colour
from app.games.raz_dva.board import Pawn


class Point(NamedTuple):
    x: int
    y: int


class Span(NamedTuple):
    """A straight stretch between two stones: its middle, its heading in degrees, and its length."""

    x: int
    y: int
    angle: int
    length: int


# fmt: off
STONES = tuple(Point(x, y) for x, y in (
    # 0 to 10: along the near bank and up the right side
    (84, 922), (212, 940), (314, 932), (416, 940), (518, 934), (620, 942), (722, 940),
    (826, 916), (846, 812), (846, 708), (812, 606),
    # 11 to 20: back across the middle
    (700, 632), (648, 738), (556, 662), (440, 650), (378, 750), (270, 790), (156, 790),
    (64, 716), (82, 604), (198, 596),
    # 21 to 30: the loop, clockwise
    (196, 473), (100, 403), (63, 290), (100, 177), (196, 107),
    (314, 107), (410, 177), (447, 290), (410, 403), (314, 473),
    # 31 to 39: from the way out to the finish
    (572, 326), (594, 440), (702, 488), (814, 464), (846, 358), (814, 254), (702, 270),
    (628, 178), (742, 96),
))
# fmt: on

WIDTH, HEIGHT = 900, 1000
PAWN_RADIUS = 64

# For one to four pawns on a stone: their scale, and each one's offset, from the back to the front.
HUDDLES = (
    (1.2, ((0, -8),)),
    (1, ((-42, -38), (42, 20))),
    (0.9, ((0, -62), (-52, 24), (52, 24))),
    (0.84, ((-50, -58), (50, -58), (-50, 34), (50, 34))),
)

# Those who are home line up on the far bank, where they leave the sign in sight.
BANK = tuple(Point(x, 68) for x in (742, 626, 510, 394))


def span(start: int, end: int) -> Span:
    a, b = STONES[start], STONES[end]
    dx, dy = b.x - a.x, b.y - a.y
    return Span(a.x + dx // 2, a.y + dy // 2, round(degrees(atan2(dy, dx))), round(hypot(dx, dy)))


def trail(first: int, last: int, *, after: int | None = None) -> str:
    """The points of an SVG polyline through a run of stones, led into from `after`."""
    stones = [*(() if after is None else (after,)), *range(first, last + 1)]
    return " ".join(f"{STONES[stone].x},{STONES[stone].y}" for stone in stones)


def places(pawns: Mapping[Colour, Pawn]) -> list[tuple[Colour, Pawn, str]]:
    """Each pawn with its SVG transform. Those on one stone huddle, so that all can be seen."""
    stones = [pawn.stone for pawn in pawns.values()]
    placed = []
    for seat, (colour, pawn) in enumerate(pawns.items()):
        rank, crowd = stones[:seat].count(pawn.stone), stones.count(pawn.stone)
        placed.append((colour, pawn, _place(pawn.stone, rank, crowd)))
    return placed


@cache
def _place(stone: int, rank: int, crowd: int) -> str:
    if stone == len(STONES) - 1:
        return f"translate({BANK[rank].x} {BANK[rank].y})"
    scale, offsets = HUDDLES[crowd - 1]
    (x, y), (dx, dy) = STONES[stone], offsets[rank]
    # Pawns on a stone at the edge move in, or they would hang off a narrow screen.
    side, foot = (max(axis) + round(PAWN_RADIUS * scale) for axis in zip(*offsets, strict=True))
    x, y = min(max(x, side), WIDTH - side), min(y, HEIGHT + 12 - foot)
    return f"translate({x + dx} {y + dy})scale({scale})"
