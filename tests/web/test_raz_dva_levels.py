"""What each level puts on the screens."""

import pytest
from msgspec.structs import replace

from app.games.raz_dva.state import Over
from app.rooms import arrivals
from harness.race import Moment, race
from tests.support.evening import Evening

START = race(tap=("red",))


def screens(moment: Moment):
    """The child's, and somebody else's."""
    evening = Evening(arrivals.open_room("raz-dva", "Eva", "Eva"), "Pepa").play(moment.state)
    return evening.screen("Eva"), evening.screen("Pepa")


@pytest.mark.parametrize(
    ("question", "said", "help_", "worked"),
    [
        ("7=?", None, ".counters.together i", "Dots: 7"),
        ("5+2=?", "5 plus 2", ".frames i:not(.gone)", "5 plus 2 makes 7"),
        ("10-?=3", "10 minus how many makes 3", ".gap .jump", "10 minus 7 makes 3"),
        ("17-10=?", "17 minus 10", ".frames i:not(.gone)", "17 minus 10 makes 7"),
        ("9+6-8=?", "9 plus 6 minus 8", ".frames i:not(.gone)", "9 plus 6 minus 8 makes 7"),
    ],
)
def test_seven_steps_are_asked_helped_and_worked_with_no_dice(question, said, help_, worked):
    asked = START.asked(question)
    child, other = screens(asked)
    assert (child.question, other.question, child.dice, other.dice) == (question, question, [], [])
    assert child.values("#dice", "data-say") == ([said] if said else [])
    assert (child.right_action, child.has(help_)) == ("answer:7", False)

    child, other = screens(asked.miss())
    assert (child.has(help_), child.text(help_), other.has(help_)) == (True, "", False)

    child, _other = screens(asked.miss().miss())
    assert child.text(help_) == "1 2 3 4 5 6 7"
    assert child.values("#dice", "data-say") == [worked]
    assert child.values("#room .glow", "value") == ["answer:7"]

    _child, other = screens(asked.answer(7))
    assert (other.question, other.dice, other.text("#dice .solved")) == (None, [], "7")


def test_a_sum_across_ten_is_helped_by_way_of_ten():
    child, _other = screens(START.asked("15-8=?").miss())
    assert (child.text(".bridge .jump"), child.text(".bridge .stop")) == ("−5 −3", "15 10 ?")


@pytest.mark.parametrize(
    ("question", "written", "said", "help_", "drawn"),
    [
        ("63-56=?", "63 − 56 = ?", "63 minus 56", ".distance text", "+4 +3 56 60 63"),
        ("38+?=45", "38 + ? = 45", "38 plus how many makes 45", ".distance text", "+2 +5 38 40 45"),
        ("?*6=18", "? × 6 = 18", "how many times 6 makes 18", ".rows text", "6 12 18"),
        ("24/8=?", "24 ÷ 8 = ?", "24 divided by 8", ".rows text", "8 16 24"),
        ("3*4=?", "3 × 4 = ?", "3 times 4", ".rows text", "4 8 ?"),
    ],
)
def test_a_sum_beyond_twenty_is_written_said_and_helped(question, written, said, help_, drawn):
    asked = START.asked(question)
    child, _other = screens(asked.do("help"))
    assert (child.question, child.text("#dice > *")) == (question, written)
    assert (child.values("#dice", "data-say"), child.text(help_)) == ([said], drawn)
    assert child.values("#room .shown", "value") == []
    assert screens(asked.miss().miss())[0].values("#room .glow", "value") == [child.right_action]


def test_tens_are_sticks_and_ones_are_dots():
    child, _other = screens(START.asked("47-43=?").miss())
    left = ".blocks .piece:not(.gone)"
    drawn = (".blocks rect", ".blocks circle", f"{left} rect", f"{left} circle")
    assert [len(child.values(each, "rx" if "rect" in each else "r")) for each in drawn] == [
        4,
        7,
        0,
        4,
    ]


@pytest.mark.parametrize(("throw", "dice"), [((4, "+", 3), ["4", "3"]), ((6, "-", 1), [])])
def test_the_youngest_count_the_pips_of_the_dice_after_a_plus(throw, dice):
    asked = START.at("dots").roll(*throw)
    child, _other = screens(asked.miss().miss())
    assert child.values(".counters span", "data-face") == dice
    steps = asked.seen_by("red").sum.result
    assert child.text(".counters i").split() == [str(dot + 1) for dot in range(steps)]


def test_the_dice_are_a_question_too_once_they_are_laid():
    thrown = START.at(hands="on").roll(2, "-", 5)
    child, _other = screens(thrown)
    assert (child.question, sorted(child.actions)) == (None, ["lay:2", "lay:5"])
    assert [screen.question for screen in screens(thrown.do("lay:2"))] == ["5-2=?"] * 2


def test_only_the_child_is_told_the_sums_that_they_missed():
    state = START.asked("2+?=9").miss().answer(7).state
    child, other = screens(Moment(replace(state, phase=Over(), home=("red",))))
    assert (child.text(".report li"), other.has(".report")) == ("2 + 7 = 9", False)
