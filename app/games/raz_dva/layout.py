"""Where the stones lie in the picture of each swamp, which is 900 wide and 1000 high."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import atan2, degrees, hypot
from typing import NamedTuple

from app.games.protocol import Colour
from app.games.raz_dva.board import Board, Pawn, Swamp

WIDTH, HEIGHT = 900, 1000
PAWN_RADIUS = 54
"""As it is drawn, before it is scaled."""
# For one to four pawns on a stone: their scale, and each one's offset from its middle.
_HUDDLES = (
    (1, ((0, -8),)),
    (0.76, ((-28, -35), (28, 20))),
    (0.68, ((0, -42), (-30, 18), (30, 18))),
    (0.64, ((-29, -32), (29, -32), (-29, 26), (29, 26))),
)


class Point(NamedTuple):
    x: int
    y: int


class Span(NamedTuple):
    """A straight stretch between two stones: its middle, its heading in degrees, and its length."""

    x: int
    y: int
    angle: int
    length: int


class Place(NamedTuple):
    x: int
    y: int
    scale: float


@dataclass(frozen=True)
class Layout:
    stones: tuple[Point, ...]
    signs: Mapping[str, tuple[int, int]]
    """For the kinds of stone that have a signpost."""
    flag: tuple[int, int]

    def span(self, start: int, end: int) -> Span:
        a, b = self.stones[start], self.stones[end]
        dx, dy = b.x - a.x, b.y - a.y
        angle = round(degrees(atan2(dy, dx)))
        return Span(a.x + dx // 2, a.y + dy // 2, angle, round(hypot(dx, dy)))

    def turned(self, board: Board, stone: int) -> int:
        """By how many degrees a stone is turned, so that its arrow points along the way."""
        if stone == board.exit:
            return self.span(stone, board.loop_end + 1).angle
        return 180 if stone == 0 and self.stones[1].x < self.stones[0].x else 0

    def trail(self, first: int, last: int, *, after: int | None = None) -> str:
        """The points of an SVG polyline through a run of stones, led into from `after`."""
        stones = [*(() if after is None else (after,)), *range(first, last + 1)]
        return " ".join(f"{self.stones[stone].x},{self.stones[stone].y}" for stone in stones)

    def places(self, pawns: Mapping[Colour, Pawn]) -> dict[Colour, Place]:
        """Each on its stone. Pawns that share one huddle."""
        stones = [pawn.stone for pawn in pawns.values()]
        return {
            colour: _place(self.stones[stone], stones.count(stone), stones[:n].count(stone))
            for n, (colour, stone) in enumerate(zip(pawns, stones, strict=True))
        }


@cache
def _place(stone: Point, pawns: int, before: int) -> Place:
    scale, offsets = _HUDDLES[pawns - 1]
    return Place(stone.x + offsets[before][0], stone.y + offsets[before][1], scale)


def _points(*pairs: tuple[int, int]) -> tuple[Point, ...]:
    return tuple(Point(x, y) for x, y in pairs)


# fmt: off
LAYOUTS: Mapping[Swamp, Layout] = {
    "box": Layout(
        _points(
            # 0 to 10: along the near bank and up the right side
            (84, 922), (224, 940), (328, 946), (428, 950), (526, 946), (624, 950), (722, 952),
            (812, 900), (842, 786), (838, 676), (796, 584),
            # 11 to 20: back across the middle
            (688, 616), (628, 722), (544, 652), (438, 630), (384, 724), (274, 750), (160, 760),
            (60, 704), (66, 594), (186, 578),
            # 21 to 30: the loop, clockwise
            (196, 473), (100, 403), (63, 290), (100, 177), (196, 107),
            (314, 107), (410, 177), (447, 290), (410, 403), (314, 473),
            # 31 to 39: from the way out to the finish
            (560, 330), (566, 444), (678, 494), (790, 474), (842, 374), (810, 262), (684, 272),
            (628, 178), (742, 96),
        ),
        {"start": (66, 822), "finish": (762, 166), "entrance": (76, 502), "exit": (556, 250)},
        flag=(784, 4),
    ),
    "autumn": Layout(
        _points(
            # 0 to 14: to the left along the near bank, and back
            (814, 912), (680, 934), (576, 942), (470, 938), (366, 936), (262, 946), (158, 930),
            (66, 866), (62, 752), (150, 684), (256, 712), (350, 764), (456, 788), (564, 784),
            (668, 762),
            # 15 to 24: the loop, anticlockwise
            (709, 651), (804, 582), (840, 470), (804, 358), (709, 289),
            (591, 289), (496, 358), (460, 470), (496, 582), (591, 651),
            # 25 to 39: round the hedgehog's clearing, and along the wood
            (356, 530), (250, 566), (142, 548), (62, 468), (62, 358), (66, 250), (104, 148),
            (188, 78), (296, 88), (338, 190), (444, 200), (476, 98), (576, 66), (642, 150),
            (772, 104),
        ),
        {"start": (830, 814), "finish": (790, 174), "entrance": (812, 700), "exit": (340, 450)},
        flag=(808, 8),
    ),
    "night": Layout(
        _points(
            # 0 to 13: under the moon, and back
            (86, 216), (222, 222), (326, 238), (432, 222), (536, 238), (640, 222), (744, 236),
            (836, 296), (840, 404), (762, 478), (656, 466), (576, 396), (474, 362), (368, 348),
            # 14 to 23: the loop, anticlockwise
            (309, 449), (191, 449), (96, 518), (60, 630), (96, 742),
            (191, 811), (309, 811), (404, 742), (440, 630), (404, 518),
            # 24 to 39: round the bay, and home along the near bank
            (552, 622), (658, 598), (766, 612), (840, 688), (840, 794), (838, 900), (744, 950),
            (682, 864), (706, 760), (604, 722), (530, 802), (536, 910), (438, 948), (332, 938),
            (228, 948), (88, 924),
        ),
        {"start": (70, 316), "finish": (84, 974), "entrance": (222, 376), "exit": (530, 546)},
        flag=(6, 798),
    ),
}
# fmt: on
