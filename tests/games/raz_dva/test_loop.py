"""The endless loop, in each of its three strengths."""

import pytest

from app.games.raz_dva import events as told
from app.games.raz_dva.board import Pawn
from harness.race import caught, race

FULL = pytest.mark.parametrize("loop", ["full", "kind"])
ANY = pytest.mark.parametrize("loop", ["full", "short", "kind"])


@FULL
def test_passing_the_exit_does_not_free_a_pawn(loop):
    game = race(red=20, loop=loop).roll(6, "+", 5)
    assert game.pawn("red") == caught(21)
    assert game.events[-2:] == (told.Walked("red", (*range(21, 31), 21), False), told.Caught("red"))


@FULL
def test_landing_on_the_exit_frees_a_pawn_and_its_next_step_leads_out(loop):
    game = race(red=16, loop=loop).roll(6, "+", 6)
    assert (game.pawn("red"), game.turn) == (Pawn(28), "blue")
    game = game.stay().roll(2, "+", 1)
    assert game.events[-2:] == (told.Walked("red", (31, 32, 33), False), told.Slid("red", to=37))
    assert game.pawn("red") == Pawn(37)


@FULL
def test_a_caught_pawn_goes_round_backwards_too(loop):
    game = race(red=20, loop=loop).roll(1, "+", 1).roll("-")
    assert game.pawn("red") == caught(27)
    assert game.events[-1] == told.Walked("red", (21, 30, 29, 28, 27), backwards=True)


@ANY
def test_a_caught_pawn_is_freed_only_exactly_on_the_exit(loop):
    game = race(red=caught(26), loop=loop)
    assert game.roll(2, "+", 1).pawn("red") == caught(29)
    assert game.roll(1, "+", 1).pawn("red") == Pawn(28)
    assert game.roll(1, "+", 1).events[-1] == told.Freed("red")


@ANY
def test_a_nought_on_the_exit_leaves_a_pawn_free(loop):
    game = race(red=28, loop=loop).roll(3, "-", 3)
    assert game.pawn("red") == Pawn(28)
    assert game.stay().roll(2, "-", 1).pawn("red") == Pawn(31)


@ANY
@pytest.mark.parametrize("stone", [22, 24])
def test_a_plus_on_either_number_stone_of_the_loop_leads_to_27(loop, stone):
    game = race(red=caught(stone - 1), loop=loop).roll(2, "-", 1).roll("+")
    assert game.pawn("red") == caught(27)


def test_in_the_short_loop_a_free_pawn_walks_back_out_of_the_entrance():
    game = race(red=20, loop="short").roll(1, "+", 1)
    assert game.pawn("red") == Pawn(22)
    game = game.roll("-")
    assert game.pawn("red") == Pawn(17)
    assert game.roll("+").pawn("red") == Pawn(18)


def test_in_the_short_loop_a_pawn_walks_straight_through():
    game = race(red=20, loop="short").roll(6, "+", 5)
    assert game.events[-2] == told.Walked("red", (*range(21, 29), 31, 32, 33), backwards=False)
    assert game.pawn("red") == Pawn(37)


def test_in_the_short_loop_landing_on_the_entrance_catches():
    assert race(red=19, loop="short").roll(1, "+", 1).pawn("red") == caught(21)


def test_in_the_short_loop_walking_back_on_to_the_entrance_catches():
    game = race(red=20, loop="short").roll(2, "+", 2)
    assert game.pawn("red") == Pawn(24)
    assert game.roll("-").pawn("red") == caught(21)


def test_the_dragonfly_comes_at_the_end_of_the_third_turn_caught():
    game = race(red=19, loop="kind").roll(1, "+", 1).stay().roll(1, "+", 1)
    assert game.pawn("red") == caught(23)
    game = game.stay().roll(1, "+", 1)
    assert (game.pawn("red"), game.turn) == (Pawn(28), "blue")
    assert game.events[-1] == told.Carried("red", to=28)


def test_the_dragonfly_counts_turns_and_not_the_rolls_of_a_chain():
    game = race(red=20, loop="kind").roll(2, "+", 2).roll("-").stay().roll(2, "-", 1).roll("+")
    assert game.pawn("red") == caught(27)
    assert game.stay().stay().pawn("red") == Pawn(28)


def test_the_dragonfly_counts_for_each_pawn_by_itself():
    game = race(red=19, blue=19, loop="kind").roll(1, "+", 1).stay().stay().roll(1, "+", 1).stay()
    assert (game.pawn("red"), game.pawn("blue")) == (Pawn(28), caught(21))


@pytest.mark.parametrize("loop", ["full", "short"])
def test_no_dragonfly_comes_to_the_leaflets_loops(loop):
    game = race(red=caught(21), loop=loop)
    for _ in range(10):
        game = game.stay()
    assert game.pawn("red") == caught(21)
