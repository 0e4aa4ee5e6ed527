"""Help shows a method, and nothing on the screen marks the answer before the child has tried."""

import re

import pytest
from msgspec.structs import replace

from app.games.raz_dva.state import Over
from harness.race import Moment, race
from tests.support.evening import at_home
from tests.web.test_raz_dva_levels import screens

START = race(tap=("red",))
SUMS = {
    "dice": START.roll(4, "+", 3),
    "frames": START.asked("5+2=?"),
    "gap": START.asked("2+?=9"),
    "bridge": START.asked("15-8=?"),
    "parity": START.roll(2, "-", 1).answer(1).roll(3),
}
OTHERS = {"cards": START.asked("7=?"), "lay": START.at(hands="on").roll(2, "-", 5)}


def looks_of_the_buttons(screen) -> set[str]:
    tags = re.findall(r'<button[^>]* name="?action[^>]*>', screen.html.partition("</main>")[0])
    assert len(tags) == len(screen.actions)
    return {re.sub(r' (value|aria-label)="?[\w:]+"?', "", tag) for tag in tags}


@pytest.mark.parametrize("moment", (SUMS | OTHERS).values(), ids=SUMS | OTHERS)
def test_the_right_button_is_like_the_wrong_ones(moment):
    assert len(looks_of_the_buttons(screens(moment)[0])) == 1


@pytest.mark.parametrize("asked", SUMS.values(), ids=SUMS)
def test_help_shows_the_method_unworked_and_only_to_her(asked):
    (before, other_before), (child, other) = screens(asked), screens(asked.do("help"))
    assert (before.has("#help"), before.has("#dots")) == (True, False)
    assert (child.has("#help"), child.has("#dots")) == (False, True)
    assert before.actions == child.actions == list(asked.actions)
    assert len(looks_of_the_buttons(child)) == 1
    assert not child.has(".solved, figcaption")
    assert "7" not in child.text("#dots, #dice, .prompt") + str(child.values("*", "data-say"))
    assert other.html == other_before.html
    assert not other.has("#help")


def test_a_stand_in_does_not_see_that_she_asked():
    evening = at_home("Pepa").do("Máma", "game:raz-dva").play(SUMS["gap"].state)
    evening.do("Máma", "help").leave("Máma").do("Pepa", "borrow:red")
    assert not evening.screen("Pepa").has("#dots")
    assert evening.do("Pepa", "help").screen("Pepa").has("#dots")


def test_the_report_after_the_race_keeps_a_helped_answer_apart():
    state = SUMS["gap"].do("help").answer(7).state
    child, _other = screens(Moment(replace(state, phase=Over(), home=("red",))))
    assert "Right first time: 0 of 1 Right with help: 1" in child.text(".report")
