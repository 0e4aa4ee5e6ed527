"""A sum of one's own while others play, and the jar of fireflies. Rooms with no server."""

import json
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from app import kinds
from app.games.chance import Chance
from app.games.raz_dva import GAME
from app.games.raz_dva.bot import Memory
from app.games.raz_dva.fireflies import IN_A_JAR
from app.houses import file as house_file
from app.houses import upkeep
from app.houses.house import house_of
from app.learning import cards, questions
from app.learning.learner import Learner
from app.rooms import arrivals, meanwhile
from app.rooms.changes import Answered, Change, Move, Tap
from app.rooms.refusals import Reason, RefusalError
from harness.race import LAST_ANSWER, about_to_finish, race
from tests.support.evening import Evening, at_home

THREE = race(green=0).state


def family(*choices: str, house: bool = False) -> Evening:
    """Máma is red, Pepa blue and Anička green, each on a phone."""
    if house:
        return at_home("Pepa", "Anička").do("Máma", "game:raz-dva", *choices)
    room = arrivals.open_room("raz-dva", "Máma", "Máma")
    return Evening(room, "Pepa", "Anička").do("Máma", *choices)


def right_move(evening: Evening) -> tuple[str, str]:
    room = evening.room
    seen = GAME.view(room.match.state, room.turn.seat)
    return room.seats[room.turn.seat].holder, GAME.bot(seen, Memory(), "normal", Chance(min))


def until_the_turn_of(evening: Evening, seat: str) -> Evening:
    while evening.room.turn.seat != seat:
        evening.do(*right_move(evening))
    return evening


def waiting(*choices: str, house: bool = False) -> Evening:
    """Anička, who is eight, has a sum while Pepa is to roll."""
    return until_the_turn_of(family("age:green:8", *choices, house=house).play(THREE), "blue")


def open_sum(evening: Evening, device: str = "Anička"):
    asked = meanwhile.view(evening.room, evening.room.held_by(device))
    return None if asked is None or asked.outcome else asked


def answer_to(asked, *, right: bool = True) -> str:
    card = next(card for card in asked.cards if (card == asked.question.answer) == right)
    return f"meanwhile:{asked.seat}:{asked.number}:{card}"


def whole_race(evening: Evening, seed: int) -> tuple[list, Counter]:
    """Everybody answers right. Gives the log with its draws, and who answered how many."""
    dice, log, answered = random.Random(seed), [], Counter()

    def do(device: str, action: str) -> None:
        tap = Tap(device, {device}, Chance(dice.randrange), Chance(min), 0)
        change = kinds.act(evening.room, tap, action, evening.room.version)
        evening.room = change.room
        if (move := change.effect(Move)) or tap.chance.draws:
            log.append((evening.room.version, move, tap.chance.draws))
        answered[device] += bool(change.effect(Answered))

    do("Máma", "start")
    while evening.room.turn:
        for device in ("Pepa", "Anička"):
            if asked := open_sum(evening, device):
                do(device, answer_to(asked))
        do(*right_move(evening))
    return log[1:], answered


@pytest.mark.parametrize("level", questions.LEVELS)
def test_a_race_goes_exactly_the_same_way_and_asks_at_least_twice_as_many_sums(level):
    choices = ("option:loop:short", "age:blue:6", "age:green:8", f"option:sums:{level}:green")
    off = ("option:meanwhile:off:blue", "option:meanwhile:off:green")
    for seed in range(5):
        plain, busy = family(*choices, *off), family(*choices)
        (log, few), (same_log, many) = whole_race(plain, seed), whole_race(busy, seed)
        assert same_log == log
        assert busy.room.match.state == plain.room.match.state
        assert many["Anička"] >= 2 * few["Anička"] > 0
        assert busy.room.jar == many.total() - few.total()


@pytest.mark.parametrize(("age", "gets"), [(None, False), (5, False), (6, True), (18, False)])
def test_children_from_six_get_them(age, gets):
    evening = family(*([f"age:green:{age}"] if age else [])).play(THREE)
    assert until_the_turn_of(evening, "blue").screen("Anička").has("#meanwhile") == gets


def test_none_comes_before_it_is_known_who_starts():
    evening = family("age:green:8", "start", "roll")
    assert not open_sum(evening)


def test_a_right_answer_is_a_firefly_and_changes_no_position():
    evening = waiting()
    before, asked = evening.room, open_sum(evening)
    evening.do("Anička", answer_to(asked))
    assert (evening.room.version, evening.room.match.state) == (before.version, before.match.state)
    assert len(evening.screen("Anička").values(".jar .lit", "class")) == evening.room.jar == 1
    assert evening.refusal("Anička", answer_to(asked)) is Reason.STALE


def test_a_miss_shows_the_answer_and_comes_back_a_little_later():
    evening = waiting()
    missed = open_sum(evening)
    screen = evening.do("Anička", answer_to(missed, right=False)).screen("Anička")
    assert (screen.own_sum, evening.room.jar) == (None, 0)
    assert screen.text(".own-question b") == str(missed.question.answer)
    later = []
    while len(later) < 5:
        if asked := open_sum(evening.do(*right_move(evening))):
            later.append(asked.question)
            evening.do("Anička", answer_to(asked))
    assert later.index(missed.question) == 4


def test_her_shaky_sum_comes_first():
    evening = family("age:green:9", "option:sums:hundred:green")
    shaky = replace(evening.player("Anička"), knows=Learner(5, 9, {"38+7=?": 0}))
    evening.take(Change(evening.room.with_player(shaky))).play(THREE)
    assert until_the_turn_of(evening, "blue").screen("Anička").own_sum.question == "38+7=?"


def test_an_open_sum_steps_aside_for_her_turn_and_waits_through_the_others():
    evening = waiting()
    asked = open_sum(evening)
    assert not until_the_turn_of(evening, "green").screen("Anička").has("#meanwhile")
    assert open_sum(until_the_turn_of(evening, "red")) == asked
    assert open_sum(until_the_turn_of(evening, "blue")) == asked


def test_there_is_one_for_each_turn_and_no_more():
    evening = family("age:green:8").play(race(green=0, tap=("red",)).roll(1, "+", 2).state)
    evening.do("Máma", "answer:0").do("Anička", answer_to(open_sum(evening)))
    assert not open_sum(evening.do("Máma", "answer:1"))
    assert open_sum(evening.do("Máma", "answer:3"))


def test_an_answer_that_was_on_its_way_as_her_turn_began_counts():
    evening = waiting()
    late = answer_to(open_sum(evening))
    assert until_the_turn_of(evening, "green").do("Anička", late).room.jar == 1


def test_a_new_level_brings_a_new_sum_and_the_switch_takes_it_away():
    evening = waiting().do("Máma", "option:sums:times:green")
    assert open_sum(evening).question.kind in questions.KINDS_OF["times"]
    assert not open_sum(evening.do("Máma", "option:meanwhile:off:green"))


@pytest.mark.parametrize("ending", ["x", "-1", "101", "1:2", ""])
def test_an_answer_that_is_no_number_of_ours_is_refused(ending):
    evening = waiting()
    action = f"meanwhile:green:{open_sum(evening).number}:{ending}"
    assert evening.refusal("Anička", action) is Reason.ILLEGAL


def test_nobody_else_sees_or_answers_her_sum_not_even_a_borrower():
    evening = waiting()
    action = answer_to(open_sum(evening))
    evening.leave("Anička").do("Děda", "borrow:green")
    for device in ("Máma", "Pepa", "Děda"):
        assert not evening.screen(device).has("#meanwhile")
        assert evening.refusal(device, action) is Reason.NOT_YOURS
    assert evening.come("Anička").do("Anička", action).room.jar == 1


def test_a_shared_phone_gets_none():
    evening = Evening(arrivals.open_room("raz-dva", "Máma", "Máma"), "Pepa").join("Pepa", "Anička")
    evening.do("Máma", "age:blue:7", "age:green:8").play(THREE)
    until_the_turn_of(until_the_turn_of(evening, "blue"), "red")
    assert not evening.screen("Pepa").has("#meanwhile")


def test_erasing_takes_her_sum_and_leaves_the_familys_fireflies():
    evening = waiting("age:blue:7", house=True)
    evening.do("Anička", answer_to(open_sum(evening)))
    anička = evening.player("Anička").id
    evening.do("Máma", f"erase:{anička}")
    assert anička not in evening.room.match.meanwhile
    assert (evening.player("Anička").knows, evening.room.jar) == (None, 1)


def test_a_game_is_set_aside_without_them():
    evening = waiting(house=True).do("Máma", "shelve")
    assert house_of(evening.room).shelved[0].match.meanwhile == {}


def with_fireflies(evening: Evening, count: int) -> Evening:
    return evening.take(Change(replace(evening.room, jar=count)))


def test_the_last_firefly_of_a_jar_lures_a_creature_at_once():
    evening = with_fireflies(waiting(), IN_A_JAR - 1)
    screen = evening.do("Anička", answer_to(open_sum(evening))).screen("Anička")
    assert len(screen.values("[data-full] .lit", "class")) == IN_A_JAR
    assert screen.has("[data-full] img[src$='duck.svg']")


def won(evening: Evening, fireflies: int) -> Evening:
    evening.do("Máma", "remove:green").play(about_to_finish())
    return with_fireflies(evening, fireflies).do("Máma", LAST_ANSWER)


def test_in_a_house_it_moves_in_when_the_race_ends():
    end = won(family(house=True), 2 * IN_A_JAR + 3).screen("Pepa")
    assert end.values("#room", "data-creatures") == ["3"]
    lured = [source.rpartition("/")[2] for source in end.values(".lured img", "src")]
    assert lured == ["duck.svg", "fish.svg"]
    assert "The dragonfly moves into your swamp!" in end.text(".good-news")
    assert end.values(".family-jar", "aria-label") == ["Fireflies in the jar: 3 of 20"]


def test_a_room_keeps_its_jar_and_takes_it_into_a_house():
    evening = won(family(), IN_A_JAR + 2)
    assert evening.screen("Pepa").values("#the-catch img", "alt") == ["The duck"]
    evening.take(upkeep.keep(evening.room, evening.tap("Máma"), ""))
    assert (evening.room.marks["creatures"], evening.room.jar) == (2, 2)


def test_the_jar_and_its_creatures_travel_in_the_file():
    room = won(family(house=True), IN_A_JAR + 3).room
    written = house_file.write(room, house_of(room).latest)
    copy, *_rest = house_file.read(written, "Táta", 0)
    assert (copy.jar, copy.marks["creatures"]) == (3, 2)
    for spoilt in ({"jar": -1}, {"campaigns": {"raz-dva": {"creatures": 0, "lured": -1}}}):
        with pytest.raises(RefusalError):
            house_file.read(json.dumps(json.loads(written) | spoilt).encode(), "Táta", 0)


def test_five_cards_hold_the_answer_in_any_place():
    places = Counter()
    for question in questions.of_kinds(questions.KINDS):
        offered = cards.five(question, "now")
        assert len(set(offered) & set(range(cards.HIGHEST + 1))) == 5
        places[offered.index(question.answer)] += 1
    assert max(places.values()) < 0.3 * places.total()
