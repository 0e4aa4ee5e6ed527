"""The swamps of our own, and their stones."""

import random
from functools import cache
from itertools import product
from statistics import fmean

import pytest

from app.games.chance import Chance
from app.games.protocol import COLOURS, Options
from app.games.raz_dva import GAME
from app.games.raz_dva import events as told
from app.games.raz_dva.board import BOARDS, Pawn
from app.games.raz_dva.creatures import KEEPERS, Wildlife
from harness.race import caught, race
from tests.support.random_play import play

LOOPS = ("full", "short", "kind")
DICE = ("box", "pick")


def test_a_toadstool_throws_a_pawn_as_far_again():
    game = race(red=4).on("autumn").roll(2, "+", 2)
    assert game.events[2:] == (
        told.Walked("red", (5, 6, 7, 8), backwards=False),
        told.Bounced("red", 4),
        told.Walked("red", (9, 10, 11, 12), backwards=False),
        told.Bounced("red", 4),
        told.Walked("red", (13, 14, 15, 16), backwards=False),
        told.Caught("red"),
    )


def test_a_toadstool_that_is_only_passed_does_nothing():
    assert race().on("autumn").roll(2, "+", 2).pawn("red") == Pawn(4)


def test_a_child_who_hops_by_hand_hops_from_the_toadstool_too():
    game = race(red=2).on("autumn").at(hands="on").roll(2, "-", 1).do("lay:2").answer(1).do("hop")
    assert (game.actions, game.pawn("red")) == (("hop",), Pawn(3))
    assert game.do("hop").pawn("red") == Pawn(4)


@pytest.mark.parametrize("swamp", BOARDS)
def test_no_stone_has_two_meanings_and_no_walk_back_ends_on_a_toadstool(swamp):
    board = BOARDS[swamp]
    logs = (*board.shortcuts, *board.shortcuts.values())
    special = [*board.parities, *board.numbers, *logs, *board.toadstools, *board.owls]
    special += [0, board.entrance, board.exit, board.finish]
    assert len(set(special)) == len(special)
    for stone, number in board.numbers.items():
        assert board.walk(Pawn(stone), -number, passing_catches=False)[0].stone not in (
            board.toadstools
        )


def test_an_owl_flies_a_pawn_to_the_next_friend_ahead():
    game = race(red=0, blue=30, green=10, yellow=2).on("night").roll(2, "+", 1)
    assert (game.events[-1], game.pawn("red")) == (told.Flown("red", 10, "green"), Pawn(10))
    assert game.turn == "blue"


def test_an_owl_flies_into_the_loop_and_over_it():
    into = race(blue=caught(16)).on("night").roll(2, "+", 1)
    assert (into.pawn("red"), into.events[-1]) == (caught(16), told.Caught("red"))
    assert race(blue=27).on("night").roll(2, "+", 1).pawn("red") == Pawn(27)


def test_an_owl_flies_to_nobody_who_is_behind_or_home():
    game = race(red=26, blue=38, green=4, finish="all").on("night").stay().roll(1, "+", 1)
    game = game.stay().roll(2, "-", 1)
    assert (game.events[-1], game.pawn("red")) == (told.Hooted("red"), Pawn(27))


@pytest.mark.parametrize("swamp", BOARDS)
def test_every_race_ends_with_every_option_and_each_position_can_travel(swamp):
    luck, wildlife = random.Random(swamp), Wildlife(creatures=12)
    own = [option for option in GAME.options(wildlife) if option.per_seat]
    for loop, finish, dice in product(LOOPS, ("first", "all"), DICE):
        seats = COLOURS[: luck.randint(2, 4)]
        helps = {seat: {o.name: luck.choice(o.values) for o in own} for seat in seats}
        room = {"loop": loop, "finish": finish, "dice": dice, "swamp": swamp}
        *moves, end = play(GAME, seats, Options(room, helps, wildlife), luck).moves
        assert len(GAME.result(end.state).order) == (len(seats) if finish == "all" else 1)
        for move in moves:
            GAME.check(move.state, seats, (), wildlife)


@cache
def mean_turns(swamp: str, loop: str, dice: str) -> float:
    chance, turns = Chance(random.Random(0).randrange), []
    options = Options({"loop": loop, "finish": "first", "dice": dice, "swamp": swamp})
    for players in (2, 3, 4) * 50:
        state = GAME.start(COLOURS[:players], options, chance)
        while turn := GAME.actions(state):
            action, *others = turn.actions
            if others:
                action = GAME.bot(GAME.view(state, turn.seat), None, "normal", chance)
            state, _events = GAME.apply(state, action, chance)
        turns.append(GAME.result(state).turns)
    return fmean(turns)


@pytest.mark.parametrize("dice", ["box", pytest.param("pick", marks=pytest.mark.thorough)])
@pytest.mark.parametrize(("swamp", "loop"), list(product(KEEPERS, LOOPS)))
def test_a_race_is_within_a_quarter_of_the_usual_length(swamp, loop, dice):
    assert 0.75 < mean_turns(swamp, loop, dice) / mean_turns("box", loop, dice) < 1.25
