"""The child does the sum, and nobody else hears of a mistake."""

import pytest

from app.games.protocol import IllegalActionError
from app.games.raz_dva import GAME
from app.games.raz_dva import events as told
from app.games.raz_dva.board import Pawn
from app.games.raz_dva.dice import Sum
from app.games.raz_dva.state import Report
from harness.race import race

CHILD = ("red",)


def test_the_pawn_waits_for_the_child_to_pick_from_0_to_12():
    game = race(tap=CHILD).roll(3, "+", 2)
    assert (game.pawn("red"), game.turn) == (Pawn(0), "red")
    assert game.actions == tuple(f"answer:{number}" for number in range(13))
    assert game.events == (told.Rolled("red", ("3", "+", "2")),)
    assert game.answer(5).pawn("red") == Pawn(5)


def test_a_nought_is_asked_too():
    game = race(red=5, tap=CHILD).roll(5, "-", 5).answer(0)
    assert (game.pawn("red"), game.turn) == (Pawn(5), "blue")


def test_wrong_answers_cost_nothing_and_bring_more_help():
    game = race(tap=CHILD).roll(3, "+", 2)
    for misses, wrong in enumerate([4, 6, 4, 12], start=1):
        game = game.answer(wrong)
        assert (game.pawn("red"), game.turn) == (Pawn(0), "red")
        assert game.seen_by("red").misses == misses
    assert game.answer(5).pawn("red") == Pawn(5)


def test_the_child_says_whether_the_die_is_even_or_odd():
    arrived = race(tap=CHILD).roll(2, "-", 1).answer(1)
    assert arrived.roll(4).actions == ("answer:even", "answer:odd")
    assert arrived.roll(4).answer("odd").pawn("red") == Pawn(1)
    assert arrived.roll(4).answer("odd").answer("even").pawn("red") == Pawn(5)


def test_rightly_naming_a_number_that_does_not_fit_the_stone_ends_the_turn():
    game = race(tap=CHILD).roll(2, "-", 1).answer(1).roll(3).answer("odd")
    assert (game.pawn("red"), game.turn) == (Pawn(1), "blue")


def test_the_action_die_asks_nothing():
    assert race(tap=CHILD).roll(1, "+", 1).answer(2).roll("+").pawn("red") == Pawn(4)


def test_each_seat_counts_in_its_own_way():
    game = race(tap=CHILD).roll(3, "+", 2).answer(5).roll(3, "+", 1)
    assert game.pawn("blue") == Pawn(4)


@pytest.mark.parametrize("answer", [13, -1, "even", "05", "", "５"])
def test_what_is_not_on_the_number_pad_is_no_answer(answer):
    with pytest.raises(IllegalActionError):
        race(tap=CHILD).roll(3, "+", 2).answer(answer)


def test_a_hard_sum_cannot_be_rolled_away():
    with pytest.raises(IllegalActionError):
        race(tap=CHILD).roll(6, "+", 5).roll(1, "+", 1)


@pytest.mark.parametrize("other", ["blue", None])
def test_nobody_else_sees_or_hears_of_a_mistake(other):
    asked = race(tap=CHILD).roll(3, "+", 2)
    missed = asked.answer(4)
    assert missed.seen_by(other) == asked.seen_by(other)
    assert GAME.witnessed(missed.events, other) == []
    assert GAME.witnessed(missed.events, "red") == [told.Missed("red", misses=1)]


def test_after_the_race_only_the_child_learns_which_sums_to_practise():
    game = race(red=31, tap=CHILD).roll(6, "-", 5).answer(2).answer(3).answer(1)
    game = game.roll(5).answer("even").answer("odd").stay()
    assert game.seen_by("red").report is None
    game = game.roll(2, "+", 2).answer(4)
    assert game.seen_by("red").report == Report(asked=2, right=1, practise=(Sum(6, "-", 5),))
    assert game.seen_by("blue").report is None
    assert game.seen_by(None).report is None


def test_a_sum_missed_in_two_turns_is_listed_once():
    game = race(red=38, tap=CHILD)
    for _ in range(2):
        game = game.roll(4, "-", 4).answer(8).answer(0).stay()
    report = game.roll(1, "+", 1).answer(2).seen_by("red").report
    assert report == Report(asked=3, right=1, practise=(Sum(4, "-", 4),))
