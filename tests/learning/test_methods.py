"""The picture that helps with a question is true, for every question."""

from itertools import pairwise

import pytest

from app.learning import methods, questions


def shown_by(method: methods.Method, question: questions.Question) -> int:
    """The number that a child reads off the picture."""
    stops = method.stops
    match method.picture:
        case "blocks":
            tens, ones = (sum("gone" not in each for each in row) for row in method[2:])
            return 10 * tens + ones
        case "bridge":
            return stops[-1]
        case "distance":
            return sum(abs(to - start) for start, to in pairwise(stops))
        case "gap":
            return len(stops) - 1
        case "rows" if question.kind == "times" and not question.has_gap:
            return stops[-1] if stops else 0
        case "rows":
            return len(stops)
        case _:
            return sum(question.terms)


@pytest.mark.parametrize("kind", questions.KINDS[1:])
def test_the_picture_comes_to_the_answer_and_fits_its_card(kind):
    for question in questions.of_kinds((kind,)):
        method = methods.of(question)
        assert shown_by(method, question) == question.answer, question
        assert max(len(method.tens), len(method.ones)) <= 10, question
        if method.picture in ("bridge", "distance"):
            # A single jump would have the answer written on it.
            assert len(method.stops) in (3, 4), question
        if method.picture == "frames":
            assert sum(term for term in question.terms if term > 0) <= 20, question


@pytest.mark.parametrize(
    ("text", "picture", "stops"),
    [
        ("63-56=?", "distance", (56, 60, 63)),
        ("38+?=45", "distance", (38, 40, 45)),
        ("45-7=?", "bridge", (45, 40, 38)),
        ("?*6=18", "rows", (6, 12, 18)),
        ("24/8=?", "rows", (8, 16, 24)),
    ],
)
def test_each_sum_is_worked_as_at_school(text, picture, stops):
    assert methods.of(questions.named(text)) == methods.Method(picture, stops)
