"""The dice, and what they ask."""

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


def roll_number(chance: Chance) -> int:
    return chance.below(6) + 1


def roll_sign(chance: Chance) -> Sign:
    return chance.choice(SIGNS)


def roll_sum(chance: Chance) -> Sum:
    first, sign, second = roll_number(chance), roll_sign(chance), roll_number(chance)
    return Sum(max(first, second), sign, min(first, second))


def parity_of(number: int) -> Parity:
    return "odd" if number % 2 else "even"
