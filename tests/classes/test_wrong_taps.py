"""Tablets change hands, children tap the wrong name, and no answer goes astray."""

from functools import partial

import pytest

from harness.arrange import arrange
from harness.race import race
from harness.screen import Screen
from harness.store import opened
from tests.classes.test_lesson import miss, seated, until_asked
from tests.support.absence import everybody_leaves
from tests.support.classroom import Classroom

ASKED = race(tap=("red", "blue")).roll(3, "+", 2).state


@pytest.fixture
def class_(device):
    return Classroom(device)


def answer(tablet, *answers: int) -> None:
    """Red's first answers to 3 + 2."""
    for each in answers:
        arrange(tablet, ASKED)
        tablet.do(f"answer:{each}")


def all_that_is_known(class_, name: str):
    """Their record, their report, and their estimate."""
    number, teacher = class_.ids[name], class_.teacher
    with opened(teacher.server.database_url) as store:
        knows = store.roster(teacher.link).class_.numbered(number).knows
    report = Screen(teacher.get(f"sums/{number}?lang=en").text).text("[data-report]")
    return teacher.get("sums.csv?lang=en").text, report, knows


def dealt(class_, *names: str):
    tablet = class_.tablet(*names)
    class_.do("deal:2")
    return class_.follow(tablet)


@pytest.mark.parametrize("by", ["the teacher", "the child", "the teacher after the lesson"])
@pytest.mark.both_databases
def test_a_wrong_tap_is_taken_back_whole_and_earlier_answers_stay(class_, by):
    answer(dealt(class_, "Adam", "Bára"), 5, 4, 5)
    class_.do("stop")
    before, adam = all_that_is_known(class_, "Adam"), class_.ids["Adam"]
    assert before[2].answers == 3

    wrong = dealt(class_, "Adam", "Bára")
    answer(wrong, 1, 2, 3)
    if by == "the child":
        assert Screen(wrong.get("menu").text).has(f'[action$="/leave"] [value="{adam}"]')
        assert wrong.http.post(f"{class_.entrance}/leave", data={"pupil": adam}).status_code == 303
    else:
        class_.do(*["stop"] * by.endswith("lesson"))
        assert Screen(class_.teacher.get(f"sums/{adam}").text).has(f'[value="undo:{adam}"]')
        class_.do(f"undo:{adam}", f"undo:{adam}")
    assert all_that_is_known(class_, "Adam") == before
    assert "Adam" not in class_.marked("come")


def test_a_pupil_who_changes_tablets_keeps_the_answers_and_the_race(class_):
    dead, adam = dealt(class_, "Adam", "Bára"), class_.ids["Adam"]
    answer(dead, 4)
    assert class_.teacher.look().values(f"#pupil-{adam} button", "value") == [
        f"undo:{adam}",
        f"free:{adam}",
    ]
    class_.do(f"free:{adam}")
    assert class_.tablet("Adam").link == dead.link
    class_.do(f"undo:{adam}")
    assert "Adam,3+2=?,1,0" in class_.teacher.get("sums.csv?lang=en").text


def test_a_new_lesson_asks_who_is_at_each_tablet(class_):
    tablet = dealt(class_, "Adam", "Bára")
    assert class_.teacher.look().has('details:not([open]) [value="stop"]'), "she is asked"
    class_.do("stop")
    door = class_.follow(tablet).look()
    assert (door.values("#door", "data-step"), door.has("[data-mine]")) == (["goodbye"], False)
    assert "Ahoj" in door.text("[data-prompt]")
    assert class_.teacher.post("act", action="deal:2").status_code == 409
    class_.tablet("Cyril", "Eliška", device=tablet)
    class_.do("deal:2")
    assert seated(class_.follow(tablet)) == ["Cyril", "Eliška"]


def test_she_frees_all_tablets_in_one_tap(class_):
    class_.tablet("Adam"), class_.tablet("Bára")
    (action,) = class_.teacher.look().values("#free-all", "value")
    class_.do(action)
    assert class_.marked("come") == []


def test_a_tablet_that_is_away_is_dealt_only_when_it_is_back(device, start_server):
    server = start_server()
    class_ = Classroom(partial(device, server))
    asleep = class_.tablet("Adam")
    everybody_leaves(server)
    assert seated(dealt(class_, "Bára")) == ["Bip", "Bára"]
    assert seated(class_.follow(asleep)) == ["Adam", "Bára"]


@pytest.mark.both_databases
def test_a_latecomer_on_a_shared_tablet_waits_for_the_next_race(class_):
    tablet = dealt(class_, "Adam", "Bára")
    arrange(tablet, race(red=38, blue=32, tap=("red",)).roll(1, "+", 1).state)
    link = tablet.link
    assert class_.tablet("Cyril", device=tablet).link == link
    assert tablet.look().pieces == {"red": "38", "blue": "32"}
    assert "Cyril" in tablet.look().text("[data-waiting]")
    assert seated(tablet.do("answer:2", "again")) == ["Adam", "Bára", "Cyril"]


def test_the_partners_race_goes_on_when_a_name_is_corrected(class_):
    tablet = dealt(class_, "Adam", "Bára")
    arrange(tablet, race(blue=32, tap=("red", "blue")).roll(3, "+", 2).answer(4).answer(6).state)
    class_.do(f"undo:{class_.ids['Adam']}")
    assert seated(class_.tablet("Cyril", device=tablet)) == ["Bára", "Cyril"]
    assert tablet.look().pieces["blue"] == "32"
    with opened(tablet.server.database_url) as store:
        assert store.find(tablet.link).room.match.state.reports["red"].practise == ()


def test_a_fifth_pupil_is_told_that_the_table_is_full(class_):
    one, _other = class_.tablet("Adam", "Bára"), class_.tablet("Cyril", "Eliška")
    class_.do("deal:4")
    refused = one.http.post(f"{class_.entrance}/join", data={"pupil": class_.ids["Dominik"]})
    assert (refused.status_code, "plný" in Screen(refused.text).notice) == (409, True)
    assert "Dominik" not in class_.marked("come")


def test_a_new_question_starts_afresh(class_):
    tablet = dealt(class_, "Adam", "Bára")
    miss(tablet), miss(tablet)
    stuck_on = until_asked(tablet).question
    assert class_.marked("stuck")
    class_.do("level:twenty")
    assert tablet.look().question != stuck_on
    assert (class_.marked("stuck"), tablet.look().has(".answers .shown")) == ([], False)


def test_asking_for_another_race_in_a_pause_is_a_conflict(class_):
    tablet = dealt(class_, "Adam", "Bára")
    class_.do("pause")
    assert [tablet.act(action).status_code for action in ("again", "rematch")] == [409, 409]
