"""A child may ask how a sum is done. Nobody else learns of it, and her answer is kept apart."""

import pytest

from app.games.protocol import IllegalActionError
from app.games.raz_dva import GAME
from app.games.raz_dva.state import Report
from app.learning.record import FirstAnswer
from harness.race import race

START = race(tap=("red",))
ASKED = START.asked("15-8=?")


def test_an_answer_after_help_walks_but_is_not_right_first_time():
    game = ASKED.do("help").answer(7)
    assert game.pawn("red").stone == 7
    assert game.state.reports["red"] == Report(asked=1, helped=1, missed=("15-8=?",))
    GAME.check(game.state, ("red", "blue"), (), None)


def test_a_miss_after_help_is_a_miss():
    helped = ASKED.do("help")
    assert GAME.first_answer(ASKED.state, "help") is None
    assert GAME.first_answer(helped.state, "answer:6") == FirstAnswer("15-8=?", right=False)
    assert helped.miss().answer(7).state.reports["red"] == Report(asked=1, missed=("15-8=?",))


def test_an_answer_after_help_leaves_the_estimate_and_brings_the_question_back():
    before = ASKED.answer(7).stay().asked("13-6=?")
    knew, knows = before.state.learners["red"], before.do("help").answer(7).state.learners["red"]
    assert (knows.skill, knows.answers, knows.missed) == (knew.skill, 1, {"13-6=?": 0})


@pytest.mark.parametrize("asked", [ASKED, START.roll(2, "-", 1).answer(1).roll(3)])
@pytest.mark.parametrize("other", ["blue", None])
def test_nobody_else_learns_that_she_asked(asked, other):
    helped = asked.do("help")
    assert (asked.seen_by("red").aid, bool(helped.seen_by("red").aid)) == (None, True)
    assert (helped.seen_by(other), helped.actions) == (asked.seen_by(other), asked.actions)
    assert GAME.witnessed(helped.events, other) == []


def test_the_race_is_the_same_without_the_help_and_the_misses():
    plain, helped = ASKED.answer(7), ASKED.do("help").miss().answer(7)
    assert (helped.seen_by(None), helped.events) == (plain.seen_by(None), plain.events)


@pytest.mark.parametrize("moment", [START, START.asked("7=?")])
def test_there_is_no_help_with_a_roll_or_with_dots(moment):
    with pytest.raises(IllegalActionError):
        moment.do("help")
