"""An action is parsed once, and its words get their types."""

import pytest

from app.houses import actions as house_actions
from app.rooms.actions import RESERVED
from app.rooms.refusals import Reason
from tests.support.evening import at_home


def test_the_verbs_that_a_game_may_not_use_are_those_that_a_house_answers():
    assert {*house_actions.HANDLERS, "react"} == RESERVED


@pytest.mark.parametrize(
    "action",
    [
        *(
            "start:now",
            "age:red",
            "age:red:5:5",
            "age:red:five",
            "age:red:٥",
            "age:red:" + "9" * 50,
        ),
        *("claim:", "claim:1.5", "reactions:maybe", "colour:red:mauve", "forget:2:all", "keepsake"),
    ],
)
def test_words_that_do_not_fit_their_verb_are_refused(action):
    assert at_home("Pepa").refusal("Máma", action) is Reason.ILLEGAL
