"""The forty stones, as data, and how a pawn steps along them.

The layout is Jorge Duque's transcription of the English edition, Sum Swamp.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

Parity = Literal["even", "odd"]


class Pawn(Struct, frozen=True, omit_defaults=True):
    stone: int = 0
    caught: bool = False


@dataclass(frozen=True)
class Board:
    finish: int
    parities: Mapping[int, Parity]
    numbers: Mapping[int, int]
    shortcuts: Mapping[int, int]
    entrance: int
    exit: int
    loop_end: int
    """The loop's last stone: it leads back to the entrance. The way out leads to the next one."""

    def ahead(self, pawn: Pawn) -> int:
        if pawn.caught:
            return self.entrance if pawn.stone == self.loop_end else pawn.stone + 1
        return self.loop_end + 1 if pawn.stone == self.exit else pawn.stone + 1

    def behind(self, pawn: Pawn) -> int:
        if pawn.caught:
            return self.loop_end if pawn.stone == self.entrance else pawn.stone - 1
        return self.exit if pawn.stone == self.loop_end + 1 else pawn.stone - 1

    def progress(self, pawn: Pawn) -> int:
        """How far along the race it is. Past the way out, the loop has to be gone round again."""
        return self.entrance if self.exit < pawn.stone <= self.loop_end else pawn.stone

    def walk(self, pawn: Pawn, steps: int, *, passing_catches: bool) -> tuple[Pawn, list[int]]:
        """Where a walk (backwards if negative) leaves the pawn, and each stone that it touches."""
        path = []
        for _ in range(abs(steps)):
            stone = self.ahead(pawn) if steps > 0 else self.behind(pawn)
            if not 0 <= stone <= self.finish:
                break
            pawn = Pawn(stone, pawn.caught or (passing_catches and stone == self.entrance))
            path.append(stone)
        if pawn.stone in (self.entrance, self.exit):
            pawn = Pawn(pawn.stone, caught=pawn.stone == self.entrance)
        return pawn, path


SWAMP = Board(
    finish=39,
    parities={1: "even", 15: "even", 8: "odd", 32: "odd"},
    numbers={2: 2, 11: 3, 13: 6, 17: 1, 22: 5, 24: 3, 35: 3},
    shortcuts={6: 12, 33: 37},
    entrance=21,
    exit=28,
    loop_end=30,
)
