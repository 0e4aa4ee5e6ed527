"""The only source of luck in a game."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Draws from `below(n)`, a whole number in 0..n-1, and keeps each outcome for the move log."""

    def __init__(self, below: Callable[[int], int]) -> None:
        self._below = below
        self.draws: list[int] = []

    def below(self, bound: int) -> int:
        draw = self._below(bound)
        self.draws.append(draw)
        return draw

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        left = list(items)
        return tuple(left.pop(self.below(count)) for count in range(len(left), 0, -1))
