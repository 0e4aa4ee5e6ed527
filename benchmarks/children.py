"""Simulated children at the level `growing`. None of them works as the estimator supposes."""

import random
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from app.games.chance import Chance
from app.games.raz_dva.dice import roll_sum
from app.games.raz_dva.state import AnswerSum
from app.learning import learner, questions, record
from app.learning.questions import KINDS, KINDS_OF, WITHIN_TWENTY, Question

Child = Callable[[Question, int], float]
"""The odds of a right answer, given how many questions have come before."""
SETTLED_AFTER, MEASURED = 40, 40
ACROSS = ("across", "gaps-across", "chain", "hundred-across")


def counting(reach: Callable[[int], float]) -> Child:
    """Sure of the kinds before its reach, lost beyond it, and slipping as it counts further."""

    def odds(question: Question, before: int) -> float:
        grasp = min(max(reach(before) - KINDS.index(question.kind), 0), 1)
        return max(grasp * 0.99 ** _counted(question) * 0.97, guessing(question, before))

    return odds


def _counted(question: Question) -> int:
    """How many things a child must keep track of: ones, or also tens, or rows and their length."""
    if question.kind == "dots":
        return question.answer
    if question.kind in KINDS_OF["times"]:
        return sum(question.terms)
    if question.kind in KINDS_OF["hundred"]:
        return question.terms[0] // 10 + sum(divmod(abs(question.terms[1]), 10))
    return sum(map(abs, question.terms)) - max(question.terms)


def guessing(question: Question, _before: int) -> float:
    return 1 / 3 if question.kind == "dots" else 1 / 13


CHILDREN: dict[str, Child] = {
    "weak": counting(lambda _before: 1.5),
    "strong": counting(lambda _before: len(WITHIN_TWENTY)),
    "knows a hundred": counting(lambda _before: KINDS.index("times")),
    "knows everything": counting(lambda _before: len(KINDS)),
    "improving": counting(lambda before: 1.5 + before / 30),
    "fails only across ten": lambda question, _before: 0.2 if question.kind in ACROSS else 0.95,
    "guessing": guessing,
}
AGES = {"knows a hundred": 8, "knows everything": 9}
"""The others give no age, and so begin with the sums within ten."""


class Evening(NamedTuple):
    right: float
    """Of the questions after the first forty."""
    kinds: list[str]
    report: record.Report
    """After the first forty."""


def play(child: Child, luck: random.Random, age: int | None = None) -> Evening:
    knows, dice = learner.at_age(age), Chance(luck.randrange)
    sums, later = dict[str, record.Tally](), list[tuple[str, bool]]()
    for before in range(SETTLED_AFTER + MEASURED):
        rolled = roll_sum(dice)
        question = learner.next_question(knows, "growing", rolled.result, str(rolled))
        by_the_dice = questions.named(AnswerSum(rolled).text)
        if learner.takes_the_dice(knows, by_the_dice, question, f"{before} {rolled}"):
            question = by_the_dice
        right = luck.random() < child(question, before)
        knows = learner.after(knows, question.text, right=right)
        if before < SETTLED_AFTER:
            asked, correct, run, _helped = sums.get(question.text, record.Tally(0, 0))
            sums[question.text] = record.Tally(asked + 1, correct + right, (run + 1) * right)
        else:
            later.append((question.kind, right))
    told = record.report(record.Record(sums), 0)
    return Evening(fmean(right for _kind, right in later), [kind for kind, _right in later], told)


def figures(name: str, children: int) -> dict[str, float]:
    evenings = [
        play(CHILDREN[name], random.Random(seed), AGES.get(name)) for seed in range(children)
    ]
    kinds = [kind for evening in evenings for kind in evening.kinds]
    return {
        "% right": 100 * fmean(evening.right for evening in evenings),
        "% of children at 65–85": 100 * fmean(0.65 <= each.right <= 0.85 for each in evenings),
        "% asked in dots": 100 * kinds.count("dots") / len(kinds),
        "% asked beyond twenty": 100 * fmean(kind not in WITHIN_TWENTY for kind in kinds),
        "% asked in the times tables": 100 * fmean(kind in KINDS_OF["times"] for kind in kinds),
        "% of reports naming across ten": 100 * fmean(e.report.hard == "across" for e in evenings),
    }
