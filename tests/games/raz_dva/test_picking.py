"""With `dice: pick`, two of three number dice make the sum."""

import random
from collections import Counter
from itertools import product

import pytest

from app.games.chance import Chance
from app.games.protocol import IllegalActionError, Options
from app.games.raz_dva import GAME
from app.games.raz_dva import events as told
from app.games.raz_dva.board import BOARDS, Pawn
from app.games.raz_dva.events import Walked
from app.learning.questions import LEVELS
from harness.race import NO_DICE, caught, race


def picking(swamp="box", **places):
    return race(**places).on(swamp, dice="pick")


def bots_pick(moment) -> str:
    return GAME.bot(moment.seen_by("red"), GAME.memory_type(), "normal", NO_DICE)


def test_each_pair_is_offered_with_the_stone_that_it_leads_to():
    rolled = picking(red=3).roll(1, 6, 3, "+")
    assert rolled.events == (told.Offered("red", ("1", "6", "3", "+")),)
    assert rolled.actions == ("pick:3:1", "pick:6:1", "pick:6:3")
    assert [way.stone for way in rolled.seen_by(None).ways] == [7, 10, 12]
    picked = rolled.do("pick:6:1")
    assert picked.events[0] == told.Picked("red", ("6", "+", "1"))
    assert (picked.pawn("red"), picked.turn) == (Pawn(10), "blue")


def test_equal_dice_make_one_pair_and_ways_to_one_stone_share_a_mark():
    assert picking().roll(5, 2, 5, "-").actions == ("pick:5:5", "pick:5:2")
    ways = picking().roll(2, 4, 6, "-").seen_by("red").ways
    assert [(way.stone, way.mark) for way in ways] == [(2, 0), (2, 0), (4, 1)]


@pytest.mark.parametrize("action", ["pick:6:6", "pick:2:1", "pick:6", "answer:7", "roll"])
def test_only_dice_that_were_rolled_can_be_picked(action):
    with pytest.raises(IllegalActionError):
        picking().roll(1, 6, 3, "+").do(action)


@pytest.mark.parametrize("level", LEVELS)
def test_the_sum_is_still_asked_and_no_dice_give_another_question_away(level):
    rolled = picking().at(level).roll(1, 6, 3, "+")
    faces = ("1", "6", "3", "+") if level == "box" else ()
    assert (rolled.events[0].faces, rolled.seen_by("red").offered) == (faces, faces)
    asked = rolled.do("pick:6:1")
    assert (asked.seen_by("red").question.answer, asked.seen_by("red").ways) == (7, ())
    assert asked.answer(7).pawn("red") == Pawn(7)


@pytest.mark.parametrize("swamp", BOARDS)
def test_the_boxs_dice_keep_the_printed_steps_on_every_swamp(swamp):
    throws, steps = list(product(range(1, 7), "+-", range(1, 7))), Counter()
    for throw in throws:
        walks = [each for each in race().on(swamp).roll(*throw).events if isinstance(each, Walked)]
        steps[len(walks[0].path) if walks else 0] += 1
    assert steps == Counter(a + b if sign == "+" else abs(a - b) for a, sign, b in throws)


@pytest.mark.parametrize(
    ("moment", "best"),
    [
        (picking().roll(5, 1, 4, "+"), "pick:5:1"),
        (picking(red=caught(25)).roll(1, 2, 6, "+"), "pick:2:1"),
        (picking(red=34).roll(1, 2, 3, "+"), "pick:3:2"),
        (picking("autumn").roll(4, 4, 5, "+"), "pick:4:4"),
        (picking("night", blue=30).roll(1, 2, 4, "+"), "pick:2:1"),
    ],
    ids=["the log", "the way out", "the finish", "the toadstool", "the owl"],
)
def test_a_bot_picks_what_a_clever_child_would(moment, best):
    assert bots_pick(moment) == best


@pytest.mark.parametrize("swamp", BOARDS)
def test_a_bot_mostly_beats_somebody_who_always_goes_furthest(swamp):
    chance, winners = Chance(random.Random(0).randrange), Counter()
    options = Options({"loop": "full", "finish": "first", "dice": "pick", "swamp": swamp})
    for _ in range(100):
        state = GAME.start(("red", "blue"), options, chance)
        while turn := GAME.actions(state):
            advice = turn.seat == "red" and GAME.bot(GAME.view(state, "red"), None, "easy", chance)
            state, _events = GAME.apply(state, advice or turn.actions[-1], chance)
        winners[state.home[0]] += 1
    assert winners["red"] > 60
