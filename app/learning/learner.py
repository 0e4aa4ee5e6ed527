"""A child's skill, estimated as a chess rating is, and the question that fits it."""

from collections.abc import Sequence
from math import exp, log
from zlib import crc32

from msgspec import Struct

from app.learning import questions
from app.learning.questions import MOST_STEPS, Level, Question

AIM = 0.75
_HEADROOM = log(AIM / (1 - AIM))
"""How far below the child's skill a question lies that they get right as often as we aim."""
_BEGINNER = -0.2
_SKILLS = (-4.0, 6.0)
_ALIKE = 0.3
"""Questions that fit nearly as well as the best are as good, or the same few would come."""
_TOO_HARD = 1.2
RIGHT_TWICE = 2
MOST_MISSED = 16


class Learner(Struct, frozen=True, omit_defaults=True):
    """All that choosing needs. It does not grow with the years, so a room's document holds it."""

    skill: float = _BEGINNER
    answers: int = 0
    missed: dict[str, int] = {}
    """The latest misses, the oldest first, each with how often it has been right since."""


def after(learner: Learner, text: str, *, right: bool, helped: bool = False) -> Learner:
    """After a first answer. One that was right after help says nothing of the child's skill,
    but its question comes back as a missed one does."""
    missed = {other: count for other, count in learner.missed.items() if other != text}
    count = learner.missed.get(text, RIGHT_TWICE) + 1 if right else 0
    if count < RIGHT_TWICE:
        missed[text] = count
    missed = dict([*missed.items()][-MOST_MISSED:])
    if helped:
        return Learner(learner.skill, learner.answers, missed)
    question = questions.named(text)
    # Whoever chose a level for a new child knew something of them.
    skill = learner.skill if learner.answers else question.difficulty + _HEADROOM
    expected = 1 / (1 + exp(question.difficulty - skill))
    step = max(0.6, 1.6 / (1 + learner.answers / 16))
    skill = min(max(skill + step * (right - expected), _SKILLS[0]), _SKILLS[1])
    return Learner(round(skill, 3), learner.answers + 1, missed)


def next_question(learner: Learner, level: Level, answer: int, occasion: str) -> Question:
    """Picks a question with this answer that suits the child. It uses `occasion`, not chance."""
    offered, wanted = questions.with_answer(level, answer), learner.skill - _HEADROOM
    best = min(abs(question.difficulty - wanted) for question in offered)
    fitting = [q for q in offered if abs(q.difficulty - wanted) <= best + _ALIKE]
    # In a level that was chosen every miss comes back; a growing child's wait until they are near.
    limit = max(q.difficulty for q in fitting) + _TOO_HARD if level == "growing" else _SKILLS[1]
    again = [q for q in offered if q.text in learner.missed and q.difficulty <= limit]
    return _one_of(again or fitting, f"{learner.answers} {occasion}")


def three_cards(answer: int, occasion: str) -> tuple[int, ...]:
    """Three answers to choose from, in rising order. The right one may be in any place."""
    rows = [
        (low, low + gap, low + 2 * gap)
        for gap in (1, 2)
        for low in (answer - 2 * gap, answer - gap, answer)
        if 0 <= low <= MOST_STEPS - 2 * gap
    ]
    return rows[crc32(occasion.encode()) % len(rows)]


def is_possible(learner: Learner) -> bool:
    """Whether a learner that came in a file could have come from real answers."""
    missed = learner.missed.items()
    return (
        _SKILLS[0] <= learner.skill <= _SKILLS[1]
        and 0 <= learner.answers < 2**30
        and len(missed) <= MOST_MISSED
        and all(questions.is_known(text) and 0 <= count < RIGHT_TWICE for text, count in missed)
    )


def _one_of(fitting: Sequence[Question], occasion: str) -> Question:
    return fitting[crc32(occasion.encode()) % len(fitting)]
