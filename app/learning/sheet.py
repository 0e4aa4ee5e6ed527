"""The sums to print for a child."""

from app.learning import questions
from app.learning.questions import KINDS, MOST_STEPS, Question
from app.learning.record import ON_A_SHEET, Report


def to_print(report: Report) -> list[Question]:
    """The shaky ones, and then others that have not been met, of the kind that is to be learnt."""
    kind = report.hard or report.can or KINDS[1]
    fresh = [
        question
        for answer in range(MOST_STEPS + 1)
        for question in questions.with_answer("growing", answer)
        if question.kind == kind and question.terms not in report.facts
    ]
    # Spread out, or the answers would run 0, 0, 0, 1, 1.
    spread = sorted(enumerate(fresh), key=lambda placed: placed[0] * 7 % 19)
    return [*report.practise, *(question for _place, question in spread)][:ON_A_SHEET]
