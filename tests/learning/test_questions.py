"""A level decides only how a number of steps is asked."""

import pytest

from app.learning import learner, questions
from app.learning.learner import Learner

STEPS = range(13)
ASKING = [level for level in questions.LEVELS if level != "box"]


def is_true(worked: str) -> bool:
    return eval(worked.replace("=", "=="))


@pytest.mark.parametrize("level", ASKING)
@pytest.mark.parametrize("steps", STEPS)
def test_every_level_can_ask_for_every_number_of_steps_and_for_nothing_else(level, steps):
    offered = questions.with_answer(level, steps)
    assert offered
    top = 100 if level in ("hundred", "times", "growing") else 20
    for question in offered:
        assert [n for n in STEPS if is_true(question.text.replace("?", str(n)))] == [steps]
        assert max(map(int, filter(str.isdigit, question.parts))) <= top


def test_the_level_ten_stays_within_ten_but_for_ten_and_one_or_two():
    asked = [q for steps in STEPS for q in questions.with_answer("ten", steps)]
    beyond = {q.text for q in asked if max(q.answer, *q.terms) > 10}
    assert beyond == {"10+1=?", "10+2=?"}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("7=?", "dots"),
        ("9-2=?", "ten"),
        ("10-?=3", "gaps"),
        ("17-10=?", "twenty"),
        ("19-12=?", "twenty"),
        ("15-8=?", "across"),
        ("6+5=?", "across"),
        ("8+?=15", "gaps-across"),
        ("9+6-8=?", "chain"),
        ("8+7=?", "across"),
        ("47-43=?", "hundred"),
        ("30+40=?", "hundred"),
        ("63-56=?", "hundred-across"),
        ("38+?=45", "hundred-across"),
        ("38+7=?", "hundred-across"),
        ("?*6=42", "times"),
        ("6*7=?", "times"),
        ("56/8=?", "divide"),
    ],
)
def test_a_question_is_of_the_kind_that_a_teacher_would_name(text, kind):
    assert questions.named(text).kind == kind


@pytest.mark.parametrize(
    ("level", "skill", "kinds"),
    [
        ("gaps", 0, {"gaps"}),
        ("gaps", 4, {"gaps-across"}),
        ("twenty", 0, {"twenty"}),
        ("twenty", 6, {"chain"}),
        ("hundred", 0, {"hundred"}),
        ("hundred", 9, {"hundred-across"}),
        ("times", 8, {"times", "divide"}),
    ],
)
def test_within_a_level_the_harder_questions_come_later(level, skill, kinds):
    asked = (learner.next_question(Learner(skill, 9), level, 7, str(n)) for n in range(40))
    assert {question.kind for question in asked} == kinds


def test_a_missed_sum_comes_back_until_it_has_been_right_twice():
    def asked(child):
        return {learner.next_question(child, "ten", 7, str(n)).text for n in range(40)}

    child = learner.after(Learner(), "9-2=?", right=False)
    for _twice in range(2):
        assert asked(child) == {"9-2=?"}
        child = learner.after(child, "9-2=?", right=True)
    assert len(asked(child)) > 1


def test_what_is_kept_for_choosing_does_not_grow():
    child = Learner()
    for question in (q for steps in STEPS for q in questions.with_answer("growing", steps)):
        child = learner.after(child, question.text, right=False)
    assert len(child.missed) == learner.MOST_MISSED
    assert learner.is_possible(child)


@pytest.mark.parametrize("steps", range(2, 11))
def test_the_right_one_of_three_cards_stands_in_every_place(steps):
    rows = [learner.three_cards(steps, str(n)) for n in range(60)]
    assert {row.index(steps) for row in rows} == {0, 1, 2}
    assert all(len(set(row) & set(STEPS)) == 3 for row in rows)


def test_every_question_is_true_and_stays_within_a_hundred():
    for question in questions.of_kinds(questions.KINDS):
        assert is_true(question.worked), question
        assert max(question.answer, *map(int, filter(str.isdigit, question.parts))) <= 100


@pytest.mark.parametrize(
    ("level", "skill", "text"), [("hundred", 6.6, "38+7=?"), ("times", 8.3, "6*7=?")]
)
def test_a_sum_that_is_free_of_the_roll_may_have_any_answer(level, skill, text):
    asked = (learner.free_question(Learner(skill, 1), level, str(n)) for n in range(5000))
    assert text in {question.text for question in asked}


def test_a_free_sum_is_a_shaky_one_unless_that_was_just_asked():
    child = learner.after(Learner(6.6, 9), "38+7=?", right=False)
    assert learner.free_question(child, "growing", "").text == "38+7=?"
    assert learner.free_question(child, "growing", "", besides=["38+7=?"]).text != "38+7=?"
    assert learner.free_question(child, "ten", "").kind == "ten"
