"""Sums while others play, on a real server: recorded once, and sent to nobody else."""

import csv
from io import StringIO

import pytest

from harness.arrange import arrange
from harness.race import race
from harness.screen import Screen
from harness.store import opened
from tests.support.classroom import Classroom

RED_IS_ASKED = race(green=0, tap=("red",)).roll(1, "+", 2).state


def recorded(host) -> dict[str, tuple[int, int]]:
    rows = csv.DictReader(StringIO(host.get("sums.csv?lang=en").text))
    return {row["question"]: (int(row["asked"]), int(row["right"])) for row in rows}


@pytest.fixture
def waiting(house):
    """Pepa and Anička have a sum each, while their mother is still at hers."""

    def lay(server=None):
        family = house(players=3, server=server)
        host = family[0].do("game:raz-dva", "age:blue:7", "age:green:9", "start")
        arrange(host, RED_IS_ASKED)
        host.do("help")
        return family

    return lay


@pytest.mark.both_databases
@pytest.mark.faults
def test_it_is_recorded_once_through_double_taps_and_restarts(start_server, waiting):
    server = start_server()
    host, pepa, _anička = waiting(server)
    asked = pepa.look().own_sum
    server.kill()
    server.start()
    assert pepa.look().own_sum == asked
    assert [pepa.post("act", action=asked.right).status_code for _ in range(2)] == [303, 409]
    server.kill()
    server.start()
    assert pepa.post("act", action=asked.wrong).status_code == 409
    assert [*recorded(host).values()] == [(1, 1)]
    assert len(pepa.look().values(".jar .lit", "class")) == 1


def test_a_tap_that_is_sent_again_is_no_mistake(waiting):
    host, pepa, _anička = waiting()
    tap = {"action": pepa.look().own_sum.wrong, "nonce": "1-2"}
    assert [pepa.post("act", **tap, again=again).status_code for again in ("", "1")] == [303, 303]
    assert [*recorded(host).values()] == [(1, 0)]


def test_others_are_sent_nothing_of_it_and_their_taps_stay_good(waiting, device):
    host, pepa, anička = waiting()
    sockets = [host.connect(), device().visit(host.link).connect(tv=True), anička.connect()]
    own = pepa.connect()
    for socket in sockets:
        socket.ping()
    version, asked, hers = own.screen.version, own.screen.own_sum, anička.look().own_sum

    own.send(asked.wrong)
    own.until(lambda screen: screen.has("[data-outcome=missed]"))
    assert host.act("answer:3", version).status_code == 303

    *others, sister = (socket.until(lambda _screen: True) for socket in sockets)
    assert [screen.version for screen in (*others, sister)] == [version + 1] * 3
    assert not any(screen.has("#meanwhile") for screen in others)
    assert sister.own_sum == hers
    assert "meanwhile:blue" not in sister.html


def test_the_house_file_carries_the_answer_and_erasing_reaches_it(waiting, device, server):
    host, pepa, _anička = waiting()
    pepa.do(pepa.look().own_sum.right)
    copy = device()
    assert copy.upload(host.get("export?games=1").content).status_code == 303
    assert recorded(copy) == recorded(host) != {}
    with opened(server.database_url) as store:
        assert store.find(copy.link).room.jar == 1
        host.do(f"erase:{store.find(host.link).room.seats['blue'].id}")
    assert recorded(host) == {}
    assert not pepa.look().has("#meanwhile")


def at_a_table(classroom: Classroom, *tablets):
    """Red, who is one of them, has just been asked. Gives the tablets of the others."""
    classroom.do("deal:4")
    classroom.follow(*tablets)
    arrange(tablets[0], RED_IS_ASKED)
    (red,) = (tablet for tablet in tablets if tablet.look().actions)
    assert red.post("act", aid="help", version=red.look().version).status_code == 303
    return [tablet for tablet in tablets if tablet is not red]


def test_a_pupil_gets_them_and_a_wrong_name_takes_them_back(device):
    classroom = Classroom(device)
    names = {classroom.tablet(name): name for name in ("Adam", "Bára", "Cyril")}
    tablet, _other = at_a_table(classroom, *names)
    tablet.do(tablet.look().own_sum.right)
    assert [*recorded(classroom.teacher).values()] == [(1, 1)]
    classroom.do(f"undo:{classroom.ids[names[tablet]]}")
    assert recorded(classroom.teacher) == {}


def test_the_teacher_holds_them_in_a_pause_and_can_switch_them_off(device):
    classroom = Classroom(device)
    tablet, _other = at_a_table(classroom, *map(classroom.tablet, ("Adam", "Bára", "Cyril")))
    asked = tablet.look().own_sum
    classroom.do("pause")
    assert not tablet.look().own_sum
    assert tablet.act(asked.right).status_code == 422
    classroom.do("resume")
    assert tablet.look().own_sum == asked
    classroom.do("meanwhile:off", "level:ten")
    assert not tablet.look().own_sum
    page = Screen(classroom.teacher.get("live").text)
    assert page.values("#switch-meanwhile[aria-pressed=false]", "value") == ["meanwhile:on"]
