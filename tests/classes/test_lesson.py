"""A lesson, as its teacher and her pupils' tablets meet it."""

import pytest

from tests.support.classroom import Classroom


@pytest.fixture
def class_(device):
    return Classroom(device)


def seated(tablet):
    return sorted(tablet.look().text(".seat b").split())


def test_one_tap_deals_those_who_have_come_and_starts_their_races(class_):
    pair, *alone = class_.tablet("Adam", "Bára"), class_.tablet("Cyril"), class_.tablet("Eliška")
    class_.do("deal:2")
    class_.follow(pair, *alone)
    assert seated(pair) == ["Adam", "Bára"]
    assert seated(alone[0]) == ["Cyril", "Eliška"]
    assert pair.do("roll").look().status == "playing"
    class_.do("pause", "level:dots", "resume", "stop")
    assert pair.http.get(pair.link).headers["location"] == class_.entrance
    class_.do("delete")
