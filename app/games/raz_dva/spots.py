"""Finding a round pawn room beside a stone, among things that it must not hide."""

from collections.abc import Iterable, Sequence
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
    # The nearest are the likeliest to be in the way.
    near.sort(key=lambda patch: patch.gap(stone))
    rated = []
    for radius in radii:
        for reach in _REACHES:
            away = stone.radius - FOOTHOLD + radius + reach
            for heading in map(radians, _HEADINGS):
                x, y = round(stone.x + away * sin(heading)), round(stone.y - away * cos(heading))
                if not (radius <= x <= width - radius and radius <= y <= height - radius):
                    continue
                spot, room = Patch(x, y, radius), float(_ROOM_ENOUGH)
                for patch in near:
                    if (room := min(room, patch.gap(spot))) < 0:
                        break
                else:
                    rated.append((reach - 3 * radius - 3 * cos(heading) - room / 2, spot))
    return [spot for _cost, spot in sorted(rated)]
