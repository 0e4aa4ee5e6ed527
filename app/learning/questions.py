"""Every way of asking for a number of steps, and how hard each is."""

import re
from functools import cache
from typing import Literal, NamedTuple, get_args

Level = Literal["box", "dots", "ten", "gaps", "twenty", "growing"]
LEVELS: tuple[Level, ...] = get_args(Level)
Kind = Literal["dots", "ten", "gaps", "twenty", "across", "gaps-across", "chain"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""In the order in which Czech schools teach them."""
MOST_STEPS = 12

# The easiest and the hardest of each kind, in logits.
_DIFFICULTY: dict[Kind, tuple[float, float]] = {
    "dots": (-4.0, -2.4),
    "ten": (-2.2, -0.6),
    "gaps": (-0.5, 0.6),
    "twenty": (0.3, 1.2),
    "across": (1.5, 2.4),
    "gaps-across": (2.4, 3.1),
    "chain": (3.1, 3.8),
}
KINDS_OF: dict[Level, tuple[Kind, ...]] = {
    "dots": ("dots",),
    "ten": ("ten",),
    "gaps": ("gaps", "gaps-across"),
    "twenty": ("twenty", "across", "chain"),
    "growing": KINDS,
}


class Question(NamedTuple):
    text: str
    """In ASCII, as in `15-8=?`, `2+?=9`, or for seven dots `7=?`."""
    answer: int
    kind: Kind
    terms: tuple[int, ...]
    """What is added up, with the gap filled in. A term that is taken away is negative."""
    size: float
    """From 0 to 1, among its kind."""

    @property
    def difficulty(self) -> float:
        easiest, hardest = _DIFFICULTY[self.kind]
        return easiest + (hardest - easiest) * self.size

    @property
    def parts(self) -> list[str]:
        """Its numbers and signs, from left to right."""
        return re.findall(r"\d+|\D", self.text)

    @property
    def worked(self) -> str:
        return self.text.replace("?", str(self.answer))


def named(text: str) -> Question:
    """The question with this text. Raises KeyError if we never ask it."""
    return _every()[text]


@cache
def with_answer(level: Level, answer: int) -> tuple[Question, ...]:
    """The level's questions that have this answer. The level `box` has none: its dice ask."""
    return tuple(
        question
        for question in _every().values()
        if question.answer == answer and question.kind in KINDS_OF[level]
    )


def is_known(text: str) -> bool:
    return text in _every()


@cache
def _every() -> dict[str, Question]:
    asked = [Question(f"{n}=?", n, "dots", (n,), n / MOST_STEPS) for n in range(MOST_STEPS + 1)]
    for first in range(1, 21):
        for second in range(-min(first, 12), min(20 - first, 12) + 1):
            asked += _two_terms(first, second)
    # Up across ten, and down across it again.
    asked += [
        Question(f"{a}+{b}-{c}=?", a + b - c, "chain", (a, b, -c), (a + b + c - 14) / 13)
        for a in range(7, 10)
        for b in range(4, 10)
        for c in range(3, 10)
        if a + b > 10 > a + b - c and (a + b + c) % 2
    ]
    return {question.text: question for question in asked}


def _two_terms(first: int, second: int) -> list[Question]:
    total, step, sign = first + second, abs(second), "-" if second < 0 else "+"
    top, across = max(first, total), _crosses_ten(first, second)
    found = []
    if step and total <= MOST_STEPS:
        kind: Kind = "across" if across else "twenty"
        if top <= 10 or (first == 10 and second > 0):
            kind = "ten"
        smaller = min(step, first) if second > 0 else min(step, total)
        size = min(1, (smaller + (second < 0) + top % 10 / 5) / (7 if kind == "ten" else 10))
        found.append(Question(f"{first}{sign}{step}=?", total, kind, (first, second), size))
    # A gap of ten or more hardly fits within ten, so it comes with the easiest sums beyond it.
    easy = top <= 10 or (step >= 10 and min(first, total) <= 2)
    if first <= 18 and (easy or (across and step < 10)):
        size = min(1, (step + 2 * (second < 0)) / 11)
        kind = "gaps" if easy else "gaps-across"
        found.append(Question(f"{first}{sign}?={total}", step, kind, (first, second), size))
    return found


def _crosses_ten(first: int, second: int) -> bool:
    """Whether the units spill over, or run short."""
    if second < 0:
        return first > 10 and 0 < first % 10 < -second % 10
    return first % 10 + second % 10 > 10


@cache
def all_terms() -> frozenset[tuple[int, ...]]:
    return frozenset(question.terms for question in _every().values())
