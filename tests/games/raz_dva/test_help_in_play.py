"""A parent changes who does a child's sums in the middle of a race."""

from app.games.raz_dva import GAME
from app.games.raz_dva.state import Report
from harness.race import race

CHILD = ("red",)


def test_a_child_takes_over_the_sums_from_the_next_roll():
    assert "answer:5" in race().count("red", "tap").roll(3, "+", 2).actions


def test_the_game_answers_an_open_sum_and_the_report_does_not_count_it():
    game = race(tap=CHILD).roll(3, "+", 2).answer(4).count("red", "auto")
    assert (game.pawn("red").stone, game.turn) == (5, "blue")
    assert game.state.reports["red"] == Report()


def test_the_game_answers_even_or_odd():
    game = race(tap=CHILD).roll(2, "-", 1).answer(1).roll(4).count("red", "auto")
    assert (game.pawn("red").stone, game.turn) == (5, "blue")


def test_somebody_elses_question_stays_open():
    game = race(tap=("red", "blue")).roll(3, "+", 2).count("blue", "auto")
    assert (game.turn, game.events) == ("red", ())
    assert game.answer(5).roll(2, "+", 1).pawn("blue").stone == 3


def test_a_report_lasts_while_the_game_helps():
    game = race(tap=CHILD).roll(2, "+", 1).answer(3).count("red", "auto").stay()
    GAME.check(game.state, ("red", "blue"), (), None)
    game = game.stay().stay().count("red", "tap").roll(1, "+", 1).answer(2)
    assert game.state.reports["red"] == Report(asked=2, right=2)


def test_choosing_what_is_chosen_changes_nothing():
    game = race(tap=CHILD).roll(3, "+", 2)
    assert game.count("red", "tap").count("blue", "auto").state == game.state
