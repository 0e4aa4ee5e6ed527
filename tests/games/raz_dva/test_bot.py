"""A bot never adds wrong."""

import pytest

from app.games.protocol import LEVELS
from app.games.raz_dva import GAME
from harness.race import NO_DICE, Moment, race


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_rolls_and_shows_its_sum(level):
    def choice(moment: Moment) -> str:
        return GAME.bot(moment.seen_by("red"), GAME.memory_type(), level, NO_DICE)

    first = race(tap=("red",))
    rolled = first.roll(5, "+", 3)
    assert (choice(first), choice(rolled)) == ("roll", "answer:8")
    assert rolled.seen_by(None).sum.result == 8
    assert choice(rolled.answer(8).roll(3)) == "answer:odd"
