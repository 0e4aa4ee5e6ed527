"""Sums, the stones that act, and the finish. None of it depends on the loop."""

from functools import partial

import pytest

from app.games.protocol import IllegalActionError, Result
from app.games.raz_dva import events as told
from app.games.raz_dva.board import Pawn
from app.games.raz_dva.dice import Sum
from harness import race as table


@pytest.fixture(params=["full", "short", "kind"])
def race(request):
    return partial(table.race, loop=request.param)


def test_a_pawn_walks_by_the_sum_and_hands_the_dice_on(race):
    game = race().roll(3, "+", 2)
    assert game.pawn("red") == Pawn(5)
    assert game.turn == "blue"
    assert game.events == (
        told.Rolled("red", ("3", "+", "2")),
        told.Solved("red", Sum(3, "+", 2), 5),
        told.Walked("red", (1, 2, 3, 4, 5), backwards=False),
    )


def test_on_nought_the_pawn_stays(race):
    game = race(red=5).roll(5, "-", 5)
    assert game.pawn("red") == Pawn(5)
    assert game.turn == "blue"


def test_on_nought_a_number_stone_does_not_act_again(race):
    game = race(red=11).roll(4, "-", 4)
    assert (game.pawn("red"), game.turn) == (Pawn(11), "blue")


def test_the_higher_number_comes_first(race):
    game = race(red=4).roll(2, "-", 6)
    assert game.seen_by(None).roll.faces == ("6", "-", "2")
    assert game.pawn("red") == Pawn(8)


def test_an_even_number_on_an_odd_stone_waits_and_rolls_one_die_until_it_matches(race):
    game = race(red=4).roll(2, "-", 6).roll(4)
    assert (game.pawn("red"), game.turn) == (Pawn(8), "blue")
    game = game.stay().roll(2)
    assert (game.pawn("red"), game.turn) == (Pawn(8), "blue")
    game = game.stay().roll(1)
    assert (game.pawn("red"), game.turn) == (Pawn(9), "blue")
    assert game.stay().roll(2, "-", 1).pawn("red") == Pawn(10)


@pytest.mark.parametrize(
    ("stone", "fits", "does_not"), [(1, 2, 3), (15, 4, 1), (8, 1, 6), (32, 3, 2)]
)
def test_an_even_or_odd_stone_lets_only_its_own_kind_walk(race, stone, fits, does_not):
    arrived = race(red=stone - 1).roll(2, "-", 1)
    assert arrived.roll(fits).pawn("red") == Pawn(stone + fits)
    assert arrived.roll(does_not).pawn("red") == Pawn(stone)


@pytest.mark.parametrize(("stone", "number"), [(2, 2), (11, 3), (13, 6), (17, 1), (35, 3)])
def test_a_number_stone_sends_a_pawn_forward_or_back_by_its_number(race, stone, number):
    arrived = race(red=stone - 2).roll(1, "+", 1)
    assert arrived.roll("+").pawn("red") == Pawn(stone + number)
    assert arrived.roll("-").pawn("red") == Pawn(stone - number)


def test_a_minus_on_the_first_number_stone_leads_back_to_the_start(race):
    game = race().roll(1, "+", 1).roll("-")
    assert game.pawn("red") == Pawn(0)
    assert game.events[-1] == told.Walked("red", (1, 0), backwards=True)


def test_landing_on_a_shortcut_takes_it(race):
    game = race().roll(4, "+", 2)
    assert (game.pawn("red"), game.turn) == (Pawn(12), "blue")
    assert game.events[-1] == told.Slid("red", to=12)


def test_passing_over_a_shortcut_does_nothing(race):
    assert race().roll(4, "+", 3).pawn("red") == Pawn(7)


def test_stones_act_in_a_chain_within_one_turn(race):
    game = race(red=10)
    for dice, stone in [((2, "-", 1), 11), (("-",), 8), ((5,), 13), (("+",), 19)]:
        assert (game.turn, game.actions) == ("red", ("roll",))
        game = game.roll(*dice)
        assert game.pawn("red") == Pawn(stone)
    assert game.turn == "blue"


def test_pawns_share_a_stone(race):
    game = race(blue=5).roll(3, "+", 2)
    assert game.pawn("red") == game.pawn("blue") == Pawn(5)


def test_passing_the_finish_wins(race):
    game = race(red=37).roll(6, "+", 6)
    assert game.pawn("red") == Pawn(39)
    assert game.result == Result(order=("red",), turns=1)
    assert game.events[-2:] == (told.Walked("red", (38, 39), False), told.Home("red", place=1))


def test_reaching_the_finish_exactly_wins_and_nothing_more_can_be_done(race):
    game = race(red=37).roll(1, "+", 1)
    assert (game.result.order, game.turn) == (("red",), None)
    with pytest.raises(IllegalActionError):
        game.roll()


def test_playing_until_all_are_home_skips_those_who_are_and_shows_the_order(race):
    game = race(red=36, blue=37, green=38, finish="all").stay().roll(6, "+", 6)
    assert (game.result, game.turn) == (None, "green")
    game = game.stay().roll(6, "+", 6)
    assert game.turn == "green"
    game = game.stay()
    assert game.turn == "green"
    assert game.roll(2, "-", 1).result == Result(order=("blue", "red", "green"), turns=6)
