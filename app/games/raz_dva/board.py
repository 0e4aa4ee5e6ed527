"""Each swamp's forty stones, as data, and how a pawn steps along them.

The box's is Jorge Duque's transcription of the English edition, Sum Swamp. The others are ours.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

Parity = Literal["even", "odd"]
Swamp = Literal["box", "autumn", "night"]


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
    toadstools: tuple[int, ...] = ()
    """A walk that ends on one is made once more."""
    owls: tuple[int, ...] = ()
    """From these a pawn is flown to the next pawn ahead."""

    def kind(self, stone: int) -> str:
        """What the stone is drawn as."""
        kinds = {
            **dict.fromkeys((*self.shortcuts, *self.shortcuts.values()), "log"),
            **dict.fromkeys(self.numbers, "number"),
            **dict.fromkeys(self.toadstools, "toadstool"),
            **dict.fromkeys(self.owls, "owl"),
            **self.parities,
            0: "start",
            self.entrance: "entrance",
            self.exit: "exit",
            self.finish: "finish",
        }
        return kinds.get(stone, "plain")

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

    def next_ahead(self, pawn: Pawn, others: Iterable[Pawn]) -> Pawn | None:
        """The nearest of those that are further along, and not home yet."""
        ahead = (each for each in others if self.progress(pawn) < self.progress(each) < self.finish)
        return min(ahead, key=self.progress, default=None)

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

BOARDS: Mapping[Swamp, Board] = {
    "box": SWAMP,
    "autumn": Board(
        finish=39,
        parities={1: "odd", 6: "even", 10: "odd", 26: "even", 35: "odd"},
        numbers={14: 5, 18: 1, 23: 4, 27: 2, 37: 4},
        shortcuts={31: 34},
        entrance=15,
        exit=22,
        loop_end=24,
        toadstools=(3, 8, 12, 29),
    ),
    "night": Board(
        finish=39,
        parities={1: "odd", 9: "even", 25: "odd", 33: "even"},
        numbers={7: 3, 17: 2, 19: 3, 28: 2, 37: 5},
        shortcuts={5: 11},
        entrance=14,
        exit=22,
        loop_end=23,
        owls=(3, 8, 12, 27, 31, 35),
    ),
}
