"""Every question that we ask, and how hard each is."""

import re
from functools import cache
from typing import Literal, NamedTuple, get_args

Level = Literal["box", "dots", "ten", "gaps", "twenty", "hundred", "times", "growing"]
LEVELS: tuple[Level, ...] = get_args(Level)
Kind = Literal[
    "dots", "ten", "gaps", "twenty", "across", "gaps-across", "chain",
    "hundred", "hundred-across", "times", "divide",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
"""In the order in which Czech schools teach them."""
WITHIN_TWENTY = KINDS[: KINDS.index("hundred")]
MOST_STEPS = 12
Fact = tuple[int | str, ...]
"""What a child knows, however it was asked: `(38, 7)`, `(15, -8)`, or `("*", 6, 7)`."""
_TABLES = (2, 10, 5, 3, 4, 6, 9, 7, 8)
"""From the easiest."""

# The easiest and the hardest of each kind, in logits.
_DIFFICULTY: dict[Kind, tuple[float, float]] = {
    "dots": (-4.0, -2.4),
    "ten": (-2.2, -0.6),
    "gaps": (-0.5, 0.6),
    "twenty": (0.3, 1.2),
    "across": (1.5, 2.4),
    "gaps-across": (2.4, 3.1),
    "chain": (3.1, 3.8),
    "hundred": (4.0, 5.0),
    "hundred-across": (5.1, 6.1),
    "times": (6.2, 7.4),
    "divide": (6.4, 7.6),
}
KINDS_OF: dict[Level, tuple[Kind, ...]] = {
    "dots": ("dots",),
    "ten": ("ten",),
    "gaps": ("gaps", "gaps-across"),
    "twenty": ("twenty", "across", "chain"),
    "hundred": ("hundred", "hundred-across"),
    "times": ("times", "divide"),
    "growing": KINDS,
}


class Question(NamedTuple):
    text: str
    """In ASCII, as in `15-8=?`, `2+?=9`, `?*6=42`, `56/8=?`, or for seven dots `7=?`."""
    answer: int
    kind: Kind
    terms: tuple[int, ...]
    """What is added up, with the gap filled in. A term that is taken away is negative.
    For multiplying and dividing: how many rows, and how many in each."""
    size: float
    """From 0 to 1, among its kind."""

    @property
    def difficulty(self) -> float:
        easiest, hardest = _DIFFICULTY[self.kind]
        return easiest + (hardest - easiest) * self.size

    @property
    def fact(self) -> Fact:
        return ("*", *self.terms) if self.kind in KINDS_OF["times"] else self.terms

    @property
    def has_gap(self) -> bool:
        """Whether the missing number stands before the equals sign."""
        return not self.text.endswith("?")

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


@cache
def of_kinds(kinds: tuple[Kind, ...]) -> tuple[Question, ...]:
    """With any answer, also one that no roll gives. The easiest come first."""
    chosen = (question for question in _every().values() if question.kind in kinds)
    return tuple(sorted(chosen, key=lambda question: question.difficulty))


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
    for first in range(10, 101):
        for second in range(-first, 101 - first):
            asked += _within_a_hundred(first, second) if max(first, first + second) > 20 else []
    for table in _TABLES:
        for rows in range(MOST_STEPS + 1):
            asked += _in_rows(rows, table)
    # Logged races chose by a question's place in this order, and must replay.
    return {question.text: question for question in asked}


def _two_terms(first: int, second: int) -> list[Question]:
    total, step, sign = first + second, abs(second), "-" if second < 0 else "+"
    top, across = max(first, total), _crosses_ten(first, second)
    found = []
    if step and (total <= MOST_STEPS or step <= 10):
        kind: Kind = "across" if across else "twenty"
        if top <= 10 or (first == 10 and 0 < second <= 2):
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


def _within_a_hundred(first: int, second: int) -> list[Question]:
    """As in the second grade: adding or taking ones or whole tens, and bridging a short way."""
    total, step, sign = first + second, abs(second), "-" if second < 0 else "+"
    kind: Kind = "hundred-across" if _crosses_ten(first, second) else "hundred"
    size = max(first, total) / 400 + step % 10 / 36 + (second < 0) / 10
    found = []
    if total <= MOST_STEPS or 0 < step < 10 or (step and step % 10 == 0):
        both_long = step > 10 and first % 10 > 0
        sum_ = f"{first}{sign}{step}=?"
        found.append(Question(sum_, total, kind, (first, second), size + 0.4 * both_long))
    if step <= MOST_STEPS:
        gap = f"{first}{sign}?={total}"
        found.append(Question(gap, step, kind, (first, second), size + 0.2 + 0.2 * (step > 10)))
    return found


def _in_rows(rows: int, each: int) -> list[Question]:
    """The tables end at ten rows. Eleven and twelve steps are asked in the easy tables only."""
    if rows > 10 and each > 5:
        return []
    place = _TABLES.index(rows) if rows in _TABLES else 0 if rows < 2 else len(_TABLES) - 1
    size, terms, total = (2 * _TABLES.index(each) + place) / 24, (rows, each), rows * each
    return [
        Question(f"{rows}*{each}=?", total, "times", terms, size * 0.9),
        Question(f"?*{each}={total}", rows, "times", terms, size),
        Question(f"{total}/{each}=?", rows, "divide", terms, size),
    ]


def _crosses_ten(first: int, second: int) -> bool:
    """Whether the units spill over, or run short."""
    if second < 0:
        return first > 10 and 0 < first % 10 < -second % 10
    return first % 10 + second % 10 > 10


@cache
def facts() -> dict[Fact, Kind]:
    """Each with the kind of one question that asks it."""
    return {question.fact: question.kind for question in _every().values()}
