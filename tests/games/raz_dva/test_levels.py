"""Every level walks the printed roll, and only asks for it in its own way."""

import random
from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.protocol import Options
from app.games.raz_dva import GAME
from app.games.raz_dva.events import Hopped, Solved, Walked
from app.learning.learner import Learner
from app.learning.questions import LEVELS
from app.learning.record import FirstAnswer
from harness.race import NO_DICE, Moment, race

THROWS = list(product(range(1, 7), "+-", range(1, 7)))
PRINTED = Counter(a + b if sign == "+" else abs(a - b) for a, sign, b in THROWS)


def at(level="box", hands="off", counting="tap", moment=None, **places) -> Moment:
    helps = {"counting": counting, "sums": level, "hands": hands}
    state, events = GAME.adjust((moment or race(**places)).state, "red", helps, NO_DICE)
    return Moment(state, tuple(events))


def do(moment: Moment, action: str) -> Moment:
    state, events = GAME.apply(moment.state, action, NO_DICE)
    return Moment(state, tuple(events))


def knowing(skill: float, level: str) -> Moment:
    return Moment(replace(at(level).state, learners={"red": Learner(skill, 9)}))


@pytest.mark.parametrize("skill", [-4, 0, 3, 6, 9])
@pytest.mark.parametrize("level", LEVELS)
def test_over_all_seventy_two_throws_the_steps_are_the_printed_ones(level, skill):
    steps = Counter()
    for throw in THROWS:
        asked = knowing(skill, level).roll(*throw)
        answered = asked.answer(asked.seen_by("red").question.answer)
        assert any(isinstance(event, Solved) for event in answered.events)
        walks = [event.path for event in answered.events if isinstance(event, Walked)]
        steps[len(walks[0]) if walks else 0] += 1
    assert steps == PRINTED


@pytest.mark.parametrize("seed", range(12))
def test_the_same_dice_give_the_same_race_whatever_the_levels_and_hands(seed):
    def played(helps):
        options = Options({"loop": "full", "finish": "all"}, helps)
        dice = Chance(random.Random(seed).randrange)
        state = GAME.start(tuple(helps), options, dice)
        while turn := GAME.actions(state):
            right = GAME.bot(GAME.view(state, turn.seat), None, "normal", NO_DICE)
            state, _events = GAME.apply(state, luck.choice([right, *turn.actions[:2]]), dice)
        return state.home, state.turns, dice.draws

    luck, seats = random.Random(seed), ("red", "blue", "green")
    mixed = {
        seat: {"counting": "tap", "sums": luck.choice(LEVELS), "hands": luck.choice(["on", "off"])}
        for seat in seats
    }
    assert played(mixed) == played({seat: {"counting": "auto"} for seat in seats})


@pytest.mark.parametrize("level", [each for each in LEVELS if each not in ("box", "growing")])
def test_no_view_shows_the_dice_that_would_give_the_answer_away(level):
    asked = at(level).roll(4, "+", 3)
    assert [asked.seen_by(seat).roll.faces for seat in ("red", "blue", None)] == [(), (), ()]


@pytest.mark.parametrize(("skill", "fewest", "most"), [(-4, 0, 0), (-0.2, 12, 54), (8, 2, 12)])
def test_the_dice_stay_one_kind_of_growing_sum_once_she_can_do_them(skill, fewest, most):
    shown = [knowing(skill, "growing").roll(*throw).seen_by("red").roll.faces for throw in THROWS]
    assert fewest <= sum(map(bool, shown)) <= most


def test_a_growing_race_that_the_release_logged_asks_the_same_again():
    """The questions and the skill are those that release 0.1.0 gave for these dice."""
    helps = {seat: {"counting": "tap", "sums": "growing"} for seat in ("red", "blue")}
    room, knows = {"loop": "short", "finish": "all"}, {"red": Learner(5.9, 70)}
    dice, asked = Chance(random.Random(1).randrange), []
    state = GAME.start(tuple(helps), Options(room, helps, None, knows, edition=1), dice)
    while turn := GAME.actions(state):
        seen = GAME.view(state, turn.seat)
        asked += [seen.roll.question] if seen.question and turn.seat == "red" else []
        state, _events = GAME.apply(state, GAME.bot(seen, None, "normal", NO_DICE), dice)
    assert " ".join(asked) == "11-11=? 11-11=? 11-?=9 8+7-8=? 5+6=? 11-?=3 9+6-8=?"
    assert state.learners == {"red": Learner(6, 77), "blue": Learner(1.471, 7)}


def test_at_dots_there_are_three_cards_and_even_or_odd_is_not_asked():
    asked = at("dots").roll(4, "+", 3)
    assert (asked.seen_by("red").question.text, len(asked.actions)) == ("7=?", 3)
    assert at("dots").roll(2, "-", 1).answer(1).roll(2).pawn("red").stone == 3


def test_only_the_first_answer_to_a_sum_counts():
    asked = at("gaps").roll(4, "+", 3)
    question = asked.seen_by("red").question.text
    assert GAME.first_answer(asked.state, "answer:6") == FirstAnswer(question, right=False)
    assert GAME.first_answer(asked.answer(6).state, "answer:7") is None
    assert GAME.first_answer(at().roll(4, "+", 3).state, "answer:7") == FirstAnswer(
        "4+3=?", right=True
    )


def test_what_is_known_of_a_child_comes_in_with_the_start():
    helps = {seat: {"counting": "tap", "sums": "ten"} for seat in ("red", "blue")}
    knows = {"red": Learner(0, 5, {"10-3=?": 0})}
    state = GAME.start(
        ("red", "blue"), Options({"loop": "full", "finish": "first"}, helps, None, knows), NO_DICE
    )
    assert Moment(state).roll(6).roll(1).roll(4, "+", 3).seen_by("red").question.text == "10-3=?"


def test_a_new_level_asks_the_open_question_anew():
    changed = at("dots", moment=at("twenty").roll(4, "+", 3))
    assert changed.seen_by("red").question.text == "7=?"


@pytest.mark.parametrize("first", [4, 1])
def test_with_hands_the_child_lays_the_dice_and_hops_stone_by_stone(first):
    thrown = at(hands="on").roll(1, "-", 4)
    assert thrown.actions == ("lay:4", "lay:1")
    moment = do(thrown, f"lay:{first}")
    assert moment.seen_by("red").roll.faces == ("4", "-", "1")
    moment = moment.answer(3)
    for stone in (1, 2, 3):
        assert (moment.actions, moment.seen_by(None).hop_to) == (("hop",), stone)
        moment = do(moment, "hop")
        assert (moment.events[0], moment.seen_by(None).pawns["red"].stone) == (
            Hopped("red", stone, stone),
            stone,
        )
    assert moment.turn == "blue"


def test_switching_hands_off_finishes_a_walk_that_a_child_has_left():
    half_way = do(at(hands="on").roll(2, "+", 2).answer(4), "hop")
    done = at(moment=half_way)
    assert (done.events[0].path, done.pawn("red").stone, done.turn) == ((2, 3, 4), 4, "blue")
