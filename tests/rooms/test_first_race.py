"""From six, a child's first race is the printed game. After it her sums grow, from her age."""

import json

import pytest
from msgspec.structs import replace

from app.houses import file as house_file
from app.learning import learner
from app.learning.learner import Learner
from app.learning.record import Record, Tally
from app.rooms import options
from tests.support.evening import Evening, at_home


def with_pepa(*told: str) -> Evening:
    return at_home("Pepa").do("Máma", "game:raz-dva", "option:loop:short", *told)


def pepas(evening: Evening) -> tuple[str, str]:
    chosen = options.in_force(evening.room).seats["blue"]
    return chosen["sums"], chosen["hands"]


def step(evening: Evening) -> str:
    """Whoever is on turn does the right thing."""
    room = evening.room
    seen = room.rules.view(room.match.state, room.turn.seat)
    action = room.rules.bot(seen, None, "normal", None)
    evening.do(room.seats[room.turn.seat].device, action)
    return f"{room.turn.seat} {action}"


def race_through(evening: Evening) -> list[str]:
    done = []
    evening.do("Máma", "start")
    while evening.room.turn:
        done.append(step(evening))
    evening.do("Máma", "rematch")
    return done


def until_pepa_has_answered(evening: Evening) -> Evening:
    evening.do("Máma", "start")
    while not evening.player("Pepa").knows:
        step(evening)
    return evening


def test_he_lays_the_dice_in_his_first_race_and_then_the_sums_grow():
    evening = with_pepa("age:blue:7")
    assert pepas(evening) == ("box", "on")
    laid = {done.split()[0] for done in race_through(evening) if "lay:" in done}
    assert laid == {"blue"}
    assert pepas(evening) == ("growing", "off")


@pytest.mark.parametrize(("age", "level"), [(6, "ten"), (9, "hundred"), (10, "times")])
def test_growing_begins_at_his_age_and_an_easy_roll_does_not_set_him_back(age, level):
    evening = with_pepa(f"age:blue:{age}")
    assert learner.level_of(options.in_force(evening.room).learners["blue"]) == level
    knows = until_pepa_has_answered(evening).player("Pepa").knows
    assert knows.skill >= learner.at_age(age).skill


def test_the_first_race_lasts_until_one_is_finished():
    evening = until_pepa_has_answered(with_pepa("age:blue:7"))
    evening.do("Máma", "option:counting:tap:blue")
    assert evening.room.match.state.level("blue") == "box"
    assert pepas(evening.do("Máma", "abandon")) == ("box", "on")


def test_a_little_one_counts_dots_and_gets_the_printed_game_on_turning_six():
    evening = with_pepa("age:blue:5")
    race_through(evening)
    assert pepas(evening) == ("dots", "off")
    assert pepas(evening.do("Máma", "age:blue:6")) == ("box", "on")


@pytest.mark.parametrize(
    ("told", "always"),
    [
        ("", ("box", "off")),
        ("age:blue:18", ("box", "off")),
        ("age:blue:8 option:sums:box:blue option:hands:on:blue", ("box", "on")),
        ("option:sums:times:blue option:hands:off:blue age:blue:8", ("times", "off")),
    ],
)
def test_a_race_changes_nothing_for_a_grown_up_with_no_age_or_after_a_parents_choice(told, always):
    evening = with_pepa(*told.split())
    before = pepas(evening)
    race_through(evening)
    assert before == pepas(evening) == always


def test_a_child_whose_answers_the_release_stored_has_had_his_first_race():
    evening = with_pepa("age:blue:8")
    evening.room = evening.room.with_player(replace(evening.player("Pepa"), knows=Learner(5, 73)))
    assert pepas(evening) == ("growing", "off")


def test_a_first_race_that_is_still_due_travels_in_the_house_file():
    evening = until_pepa_has_answered(with_pepa("age:blue:7")).do("Máma", "abandon")
    pepa = evening.player("Pepa")
    written = house_file.write(
        evening.room, (), records={pepa.id: Record({"38+7=?": Tally(1, 1, 1)})}
    )
    assert json.loads(written)["sums"]
    room = house_file.read(written, "host", 0)[0]
    assert [player.knows.first_race for player in room.players if player.knows] == [True]
