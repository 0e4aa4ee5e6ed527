"""What a teacher and her projector are shown, with no script running."""

import pytest

from harness import race
from harness.arrange import arrange
from harness.screen import Screen
from tests.support.classroom import Classroom


@pytest.fixture
def class_(device):
    return Classroom(device)


@pytest.fixture
def tablet(class_):
    tablet = class_.tablet("Adam", "Bára")
    class_.do("deal:2")
    return class_.follow(tablet)


def projected(class_, part=""):
    return Screen(class_.teacher.http.get(f"{class_.entrance}/tv{part}").text)


def test_home_lists_a_class_only_for_its_teacher(class_, device):
    hers, other = (Screen(each.http.get("/").text) for each in (class_.teacher, device()))
    assert hers.values("a[data-class]", "href") == [class_.teacher.link]
    assert not other.has("a[data-class]")
    assert other.has('footer a[href="/classes"]')


def test_a_list_that_cannot_be_read_comes_back_as_typed(device):
    typed = '<b>Jan\n"Eva\n</textarea>Iva'
    page = Screen(device().http.post("/classes", data={"class": '1. "A"', "pupils": typed}).text)
    assert page.notice
    assert page.text("#pupils").split() == typed.split()
    assert page.values("#class", "value") == ['1. "A"']


def test_a_refused_name_comes_back_in_an_open_drawer(class_):
    adam = class_.ids["Adam"]
    page = Screen(class_.teacher.post("name", pupil=adam, name="Bára").text)
    assert page.notice
    assert page.values(f"#list[open] #name-{adam}[aria-invalid]", "value") == ["Bára"]
    assert page.values("#class", "value") == ["1. A"]


def test_one_next_step_stands_out_at_each_stage(class_):
    def next_step():
        page = class_.teacher.look()
        return page.values("a.go", "href") + page.values("button.go", "value")

    assert next_step() == [f"{class_.entrance}/tv"]
    class_.tablet("Adam")
    for action in ("deal:2", "pause", "resume"):
        assert next_step() == [action]
        class_.do(action)


@pytest.mark.parametrize(("question", "written"), [("15-8=?", "15 − 8"), ("2+?=9", "2 + ? = 9")])
def test_only_the_teacher_sees_who_is_stuck_and_on_what(class_, tablet, question, written):
    arrange(tablet, race.race(red=4, tap=("red",)).asked(question).state)
    before = projected(class_, "/live").html
    tablet.do("answer:1", "answer:2")
    assert written in class_.teacher.look().text("[data-pupil][data-stuck]")
    assert projected(class_, "/live").html == before
    assert class_.teacher.link.removeprefix("/c/") not in projected(class_).html


def test_the_projector_shows_the_way_gone_and_cheers_the_winner(class_, tablet):
    arrange(tablet, race.race(red=38, blue=13, tap=("red",)).roll(1, "+", 1).state)
    assert not projected(class_).has("[data-winner]")
    tablet.do(race.LAST_ANSWER)
    page = projected(class_)
    assert page.values(".track", "data-progress") == ["39", "13"]
    assert page.text("[data-winner]") == "Adam"
    assert "Adam vyhrává!" in page.text("[data-race]")
