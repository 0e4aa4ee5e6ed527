"""Where the stones lie in the picture of the swamp, which is 900 wide and 1000 high."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations
from math import atan2, degrees, hypot
from typing import NamedTuple

from app.games.protocol import Colour
from app.games.raz_dva.board import SWAMP, Pawn
from app.games.raz_dva.spots import Patch, spots_around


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
    (84, 922), (224, 940), (328, 946), (428, 950), (526, 946), (624, 950), (722, 952),
    (812, 900), (848, 786), (838, 676), (796, 584),
    # 11 to 20: back across the middle
    (688, 616), (628, 722), (544, 652), (438, 630), (384, 724), (274, 750), (160, 760),
    (54, 704), (66, 594), (186, 578),
    # 21 to 30: the loop, clockwise
    (196, 473), (100, 403), (63, 290), (100, 177), (196, 107),
    (314, 107), (410, 177), (447, 290), (410, 403), (314, 473),
    # 31 to 39: from the way out to the finish
    (560, 330), (566, 444), (678, 494), (790, 474), (848, 374), (810, 262), (684, 272),
    (628, 178), (742, 96),
))
# fmt: on

WIDTH, HEIGHT = 900, 1000
PAWN_RADIUS = 54
"""As it is drawn, before it is scaled."""
_RADII = (54, 48, 42, 36, 30, 26)

# For one to four pawns on the raft at the start: their scale, and each one's offset.
HUDDLES = (
    (1, ((0, 0),)),
    (0.83, ((-34, -34), (30, 30))),
    (0.74, ((0, -40), (-42, 34), (38, 34))),
    (0.74, ((-42, -44), (38, -44), (-42, 36), (38, 36))),
)

# Those who are home line up on the far bank, where they leave the sign in sight.
BANK = tuple(Point(x, 62) for x in (742, 622, 516, 410))
_ON_THE_BANK = 50

SIGNS = {
    "start": Patch(58, 808, 21, 33),
    "finish": Patch(762, 160, 21, 35),
    "in": Patch(70, 502, 21, 43),
    "out": Patch(548, 246, 21, 50),
}

# A stone with a picture has its number on a tag, and an even or odd one has its name under it.
TAG = Patch(-36, -40, 20)
RIBBON = Patch(0, 42, 15, 32)
TAGGED = frozenset((*SWAMP.parities, *SWAMP.numbers, SWAMP.entrance, SWAMP.exit))


def span(start: int, end: int) -> Span:
    a, b = STONES[start], STONES[end]
    dx, dy = b.x - a.x, b.y - a.y
    return Span(a.x + dx // 2, a.y + dy // 2, round(degrees(atan2(dy, dx))), round(hypot(dx, dy)))


def trail(first: int, last: int, *, after: int | None = None) -> str:
    """The points of an SVG polyline through a run of stones, led into from `after`."""
    stones = [*(() if after is None else (after,)), *range(first, last + 1)]
    return " ".join(f"{STONES[stone].x},{STONES[stone].y}" for stone in stones)


def footprint(stone: int) -> Patch:
    ends = stone in (0, SWAMP.finish)
    return Patch(*STONES[stone], 72 if ends else 48 if stone in TAGGED else 43)


def lettering() -> Iterator[Patch]:
    """The signs, and what is written beside a stone."""
    yield from SIGNS.values()
    for label, stones in ((TAG, TAGGED), (RIBBON, SWAMP.parities)):
        for x, y in (STONES[stone] for stone in stones):
            yield label._replace(x=x + label.x, y=y + label.y)


def places(pawns: Mapping[Colour, Pawn]) -> list[tuple[Colour, Pawn, str]]:
    """Each pawn with its SVG transform."""
    spots = standing(tuple(pawn.stone for pawn in pawns.values()))
    return [
        (colour, pawn, _transform(spot))
        for (colour, pawn), spot in zip(pawns.items(), spots, strict=True)
    ]


@cache
def _transform(spot: Patch) -> str:
    scale = "" if spot.radius == PAWN_RADIUS else f"scale({spot.radius / PAWN_RADIUS:.2f})"
    return f"translate({spot.x} {spot.y}){scale}"


@lru_cache(maxsize=4096)
def standing(stones: tuple[int, ...]) -> tuple[Patch, ...]:
    """Where pawns on these stones stand: beside them, and as large as leaves room for them all."""
    for largest in _RADII:
        spots = _fitted(stones, largest)
        are_large = all(spot.radius >= largest - 12 for spot in spots)
        if are_large and all(one.gap(other) >= 0 for one, other in combinations(spots, 2)):
            break
    return spots


def _fitted(stones: tuple[int, ...], largest: int) -> tuple[Patch, ...]:
    taken: dict[int, Patch] = {}
    # Whoever has the least choice chooses first.
    choices = [_choices(stones, seat, largest) for seat in range(len(stones))]
    best = tuple(spots[0] for spots in choices)
    if all(one.gap(other) >= 0 for one, other in combinations(best, 2)):
        return best
    for seat in sorted(range(len(stones)), key=lambda seat: len(choices[seat])):
        free = (s for s in choices[seat] if all(s.gap(other) >= 0 for other in taken.values()))
        taken[seat] = next(free, choices[seat][-1])
    return tuple(spot for _seat, spot in sorted(taken.items()))


def _choices(stones: tuple[int, ...], seat: int, largest: int) -> list[Patch]:
    stone = stones[seat]
    rank = stones[:seat].count(stone)
    if stone == SWAMP.finish:
        return [Patch(*BANK[rank], _ON_THE_BANK)]
    if stone == 0:
        scale, offsets = HUDDLES[stones.count(0) - 1]
        (x, y), (dx, dy) = STONES[0], offsets[rank]
        return [Patch(x + dx, y + dy, round(PAWN_RADIUS * scale))]
    return _beside(stone, largest)


@cache
def _beside(stone: int, largest: int) -> list[Patch]:
    if largest < max(_RADII):
        return [spot for spot in _beside(stone, max(_RADII)) if spot.radius <= largest]
    kept_clear = [*map(footprint, range(len(STONES))), *lettering()]
    return spots_around(footprint(stone), _RADII, kept_clear, WIDTH, HEIGHT)
