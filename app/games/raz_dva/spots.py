"""Finding a round pawn room beside a stone, among things that it must not hide."""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, hypot, radians, sin
from typing import NamedTuple


class Patch(NamedTuple):
    """A disc, or with `wide` a pill that reaches that much further to the left and right."""

    x: int
    y: int
    radius: int
    wide: int = 0

    def gap(self, disc: "Patch") -> float:
        """Negative where they overlap."""
        across = max(abs(self.x - disc.x) - self.wide, 0)
        return hypot(across, self.y - disc.y) - self.radius - disc.radius


FOOTHOLD = 8
"""How far a pawn stands on the rim of its own stone."""
_REACHES = (0, 14, 30, 48, 66, 86, 110)
_ROOM_ENOUGH = 24
_HEADINGS = range(0, 360, 10)


def spots_around(
    stone: Patch, radii: Sequence[int], kept_clear: Iterable[Patch], width: int, height: int
) -> list[Patch]:
    """Every free spot, the best first: large, close, and behind the stone rather than before it."""
    farthest = 2 * max(radii) + max(_REACHES)
    near = [patch for patch in kept_clear if patch != stone and patch.gap(stone) < farthest]
    rated = []
    for heading in map(radians, _HEADINGS):
        right, up = sin(heading), cos(heading)
        # Few of them lie this way, and the nearest are the likeliest to be in it.
        ahead = sorted(_along(stone, right, up, near, max(radii)), key=lambda p: p.gap(stone))
        for radius in radii:
            for reach in _REACHES:
                away = stone.radius - FOOTHOLD + radius + reach
                x, y = round(stone.x + away * right), round(stone.y - away * up)
                if not (radius <= x <= width - radius and radius <= y <= height - radius):
                    continue
                room = float(_ROOM_ENOUGH)
                # As `gap`, which would be most of the time here.
                for left, top, size, wide in ahead:
                    across = abs(left - x) - wide
                    gap = hypot(across if across > 0 else 0, top - y) - size - radius
                    if gap < room and (room := gap) < 0:
                        break
                else:
                    rated.append((reach - 3 * radius - 3 * up - room / 2, Patch(x, y, radius)))
    return [spot for _cost, spot in sorted(rated)]


def _along(
    stone: Patch, right: float, up: float, patches: Iterable[Patch], radius: int
) -> Iterator[Patch]:
    """Those that may matter to a pawn of that radius, anywhere in that direction."""
    for patch in patches:
        x, y = patch.x - stone.x, stone.y - patch.y
        aside = abs(x * up - y * right) if x * right + y * up > 0 else hypot(x, y)
        if aside <= patch.radius + patch.wide + radius + _ROOM_ENOUGH + 1:
            yield patch
