"""What a race says most often."""

import pytest

from app.games.raz_dva.dice import Sum
from app.games.raz_dva.events import Solved
from app.web.rendering.languages import LANGUAGES, translations
from app.web.rendering.templating import environment
from harness.race import opening

SUMS = [Sum(high, sign, low) for high in range(1, 7) for low in range(1, high + 1) for sign in "+-"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_right_answer_is_praised_by_its_number_and_not_always_in_the_same_words(language):
    words = environment(language, translations(language), "").get_template("raz_dva/words.html")
    said = {each: words.module.tell(Solved("red", each, each.result), {}) for each in SUMS}
    assert all(f" {each.result}!" in line for each, line in said.items())
    phrases = [line.replace(str(each.result), "") for each, line in said.items()]
    assert max(map(phrases.count, phrases)) <= len(SUMS) / 4


def test_everybody_sees_the_goal_and_each_child_hears_it_before_their_first_roll(table):
    red, blue = table(opening("red", "blue"))
    for screen in (red.look(), blue.look()):
        assert screen.has('.goal-of-the-race [href="#swamp-flag"]')
    [goal] = red.look().values("#room *", "data-say")
    assert "vyhrává" in goal
    red.do("roll")
    assert [each.look().values("#room *", "data-say") for each in (red, blue)] == [[], [goal]]
