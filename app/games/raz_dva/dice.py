"""The dice, and what they ask."""

from itertools import combinations
from typing import Literal

from msgspec import Struct

from app.games.chance import Chance
from app.games.raz_dva.board import Parity

Sign = Literal["+", "-"]
SIGNS: tuple[Sign, ...] = ("+", "-")


class Sum(Struct, frozen=True, array_like=True):
    high: int
    sign: Sign
    low: int

    @property
    def result(self) -> int:
        return self.high + self.low if self.sign == "+" else self.high - self.low

    @property
    def faces(self) -> tuple[str, ...]:
        return str(self.high), self.sign, str(self.low)


class Throw(Struct, frozen=True, array_like=True):
    """Three number dice as they fell, and the die with the signs."""

    numbers: tuple[int, int, int]
    sign: Sign

    @property
    def faces(self) -> tuple[str, ...]:
        return *map(str, self.numbers), self.sign

    @property
    def picks(self) -> dict[str, Sum]:
        """The action for each different pair, and its sum. The shortest walk comes first."""
        pairs = combinations(sorted(self.numbers, reverse=True), 2)
        sums = sorted((Sum(high, self.sign, low) for high, low in pairs), key=lambda s: s.result)
        return {f"pick:{each.high}:{each.low}": each for each in sums}


def roll_number(chance: Chance) -> int:
    return chance.below(6) + 1


def roll_sign(chance: Chance) -> Sign:
    return chance.choice(SIGNS)


def roll_sum(chance: Chance) -> Sum:
    first, sign, second = roll_number(chance), roll_sign(chance), roll_number(chance)
    return Sum(max(first, second), sign, min(first, second))


def roll_three(chance: Chance) -> Throw:
    return Throw((roll_number(chance), roll_number(chance), roll_number(chance)), roll_sign(chance))


def parity_of(number: int) -> Parity:
    return "odd" if number % 2 else "even"
