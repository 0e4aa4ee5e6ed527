"""Who starts, who is next, and what happens when somebody goes to bed."""

from app.games.raz_dva import events as told
from app.games.raz_dva.board import Pawn
from harness.race import opening, race


def test_the_highest_roll_starts_and_nobody_is_asked_about_it():
    game = opening("red", "blue", "green", tap=("red", "blue", "green"))
    for seat, number in [("red", 2), ("blue", 6), ("green", 5)]:
        assert (game.turn, game.actions) == (seat, ("roll",))
        game = game.roll(number)
    assert game.turn == "blue"
    assert game.events[-1] == told.Starts("blue")
    assert set(game.state.pawns.values()) == {Pawn(0)}


def test_only_those_tied_for_highest_roll_again():
    game = opening("red", "blue", "green", "yellow").roll(1).roll(5).roll(1).roll(5)
    assert game.events[-1] == told.Tied("blue", rivals=("blue", "yellow"))
    game = game.roll(2)
    assert game.turn == "yellow"
    assert game.roll(2).roll(3).roll(4).events[-1] == told.Starts("yellow")


def test_play_goes_round_in_seat_order_from_whoever_starts():
    game = opening("red", "green", "yellow").roll(1).roll(6).roll(2)
    order = [game.turn, *((game := game.stay()).turn for _ in range(3))]
    assert order == ["green", "yellow", "red", "green"]


def test_the_rolls_for_who_starts_are_not_turns():
    assert opening("red", "blue").roll(6).roll(1).state.turns == 0


def test_when_a_rival_for_the_start_leaves_the_other_starts():
    game = opening("red", "blue", "green").roll(6).roll(6).roll(1).leave("red")
    assert (game.turn, game.events) == ("blue", (told.Starts("blue"),))
    assert game.roll(3, "+", 2).pawn("blue") == Pawn(5)


def test_a_player_who_leaves_in_mid_question_takes_their_pawn_and_dice_along():
    game = race(green=0, tap=("red",)).roll(3, "+", 2).leave("red")
    assert (game.turn, game.actions) == ("blue", ("roll",))
    assert list(game.seen_by(None).pawns) == ["blue", "green"]
    assert game.seen_by(None).roll is None


def test_somebody_else_leaving_does_not_disturb_a_question():
    game = race(green=0, tap=("red",)).roll(3, "+", 2).leave("blue").answer(5)
    assert (game.pawn("red"), game.turn) == (Pawn(5), "green")


def test_the_race_ends_when_the_last_one_on_the_way_leaves():
    game = race(red=38, blue=38, green=0, finish="all").roll(6, "+", 6).roll(6, "+", 6)
    assert game.leave("green").result.order == ("red", "blue")


def test_a_race_stays_won_when_its_winner_leaves():
    won = race(red=38, green=0).roll(6, "+", 6)
    assert won.leave("red").result == won.result
