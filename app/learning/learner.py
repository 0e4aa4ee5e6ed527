"""A child's skill, estimated as a chess rating is, and the question that fits it."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from math import exp, log
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from app.learning import questions
from app.learning.questions import KINDS_OF, MOST_STEPS, WITHIN_TWENTY, Level, Question

AIM = 0.75
_HEADROOM = log(AIM / (1 - AIM))
"""How far below the child's skill a question lies that they get right as often as we aim."""
_BEGINNER = -0.2
_SKILLS = (-4.0, 9.0)
_BEST_WITHIN_TWENTY = 6.0
"""Sums within twenty cannot show a skill above this."""
_AT_AGE = {5: -3.2, 6: -1.2, 7: 0.2, 8: 2.0, 9: 4.5, 10: 6.4}
"""The difficulty at which a child begins. It is a little behind the Czech school year."""
_DICE_EVERY = 12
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
    first_race: bool = False
    """The child has yet to finish a race at the age of six or more."""


def at_age(age: int | None) -> Learner:
    """A child who has answered nothing yet."""
    if age is None:
        return Learner()
    return Learner(round(_AT_AGE[min(max(age, 5), 10)] + _HEADROOM, 3))


def level_of(learner: Learner) -> Level:
    """The level whose questions suit the child best."""
    kind = _nearest(questions.of_kinds(questions.KINDS), learner.skill - _HEADROOM).kind
    return next(level for level, kinds in KINDS_OF.items() if kind in kinds)


def after(learner: Learner, text: str, *, right: bool, helped: bool = False) -> Learner:
    """After a first answer. One that was right after help says nothing of the child's skill,
    but its question comes back as a missed one does."""
    missed = {other: count for other, count in learner.missed.items() if other != text}
    count = learner.missed.get(text, RIGHT_TWICE) + 1 if right else 0
    if count < RIGHT_TWICE:
        missed[text] = count
    missed = dict([*missed.items()][-MOST_MISSED:])
    if helped:
        return replace(learner, missed=missed)
    question = questions.named(text)
    # With no age to go by: whoever chose a level for a new child knew something of them.
    is_blank = not learner.answers and learner.skill == _BEGINNER
    skill = question.difficulty + _HEADROOM if is_blank else learner.skill
    expected = 1 / (1 + exp(question.difficulty - skill))
    step = max(0.6, 1.6 / (1 + learner.answers / 16))
    best = max(_BEST_WITHIN_TWENTY, skill) if question.kind in WITHIN_TWENTY else _SKILLS[1]
    skill = min(max(skill + step * (right - expected), _SKILLS[0]), best)
    return replace(learner, skill=round(skill, 3), answers=learner.answers + 1, missed=missed)


def next_question(
    learner: Learner, level: Level, answer: int, occasion: str, *, within_twenty: bool = False
) -> Question:
    """Picks a question with this answer that suits the child. It uses `occasion`, not chance."""
    offered, wanted = questions.with_answer(level, answer), learner.skill - _HEADROOM
    if within_twenty and level == "growing":
        offered = tuple(question for question in offered if question.kind in WITHIN_TWENTY)
    best = min(abs(question.difficulty - wanted) for question in offered)
    fitting = [q for q in offered if abs(q.difficulty - wanted) <= best + _ALIKE]
    # In a level that was chosen every miss comes back; a growing child's wait until they are near.
    limit = max(q.difficulty for q in fitting) + _TOO_HARD if level == "growing" else _SKILLS[1]
    again = [q for q in offered if q.text in learner.missed and q.difficulty <= limit]
    return _one_of(again or fitting, f"{learner.answers} {occasion}")


def takes_the_dice(learner: Learner, dice: Question, instead: Question, occasion: str) -> bool:
    """Whether a growing child is asked by the dice themselves: when they are as hard as the
    question that was picked or a little easier, and now and then when she has outgrown them."""
    if instead.text in learner.missed:
        return instead == dice
    easier = instead.difficulty - dice.difficulty
    now_and_then = crc32(f"dice {occasion}".encode()) % _DICE_EVERY == 0
    return instead.kind != "dots" and easier >= 0 and (easier <= _ALIKE or now_and_then)


def free_question(
    learner: Learner, level: Level, occasion: str, *, besides: Container[str] = ()
) -> Question:
    """Picks a question with any answer, such as `38+7=?`. The oldest miss comes first.
    `besides` names those that were just asked. The level `box` has the sums within ten."""
    kinds = KINDS_OF.get(level, KINDS_OF["ten"])
    offered = questions.of_kinds(kinds)
    middle = _nearest(offered, learner.skill - _HEADROOM).difficulty
    limit = middle + _TOO_HARD if level == "growing" else offered[-1].difficulty
    for missed in map(questions.named, learner.missed):
        fits = missed.kind in kinds or missed.kind != "dots"
        if fits and missed.difficulty <= limit and missed.text not in besides:
            return missed
    low = bisect_left(offered, middle - 2 * _ALIKE, key=_difficulty)
    high = bisect_right(offered, middle + _ALIKE, key=_difficulty)
    fitting = [question for question in offered[low:high] if question.text not in besides]
    # Her own turns ask for the small numbers already.
    larger = [question for question in fitting if question.answer > MOST_STEPS]
    chosen = larger if larger and learner.answers % 3 else fitting or offered[low:high]
    return _one_of(chosen, f"{learner.answers} {occasion}")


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


def _difficulty(question: Question) -> float:
    return question.difficulty


def _nearest(easiest_first: Sequence[Question], wanted: float) -> Question:
    place = bisect_left(easiest_first, wanted, key=_difficulty)
    around = easiest_first[max(place - 1, 0) : place + 1]
    return min(around, key=lambda question: abs(question.difficulty - wanted))


def _one_of(fitting: Sequence[Question], occasion: str) -> Question:
    return fitting[crc32(occasion.encode()) % len(fitting)]
