"""How old a player is sets their helps."""

import pytest

from app.houses import file as house_file
from app.rooms import options
from app.rooms.refusals import Reason
from tests.support.evening import at_home
from tests.support.house import LAST_TAP, about_to_win


def helps(evening, colour):
    chosen = options.in_force(evening.room)
    return chosen.room["gentle"], chosen.seats[colour]["memory"]


@pytest.mark.parametrize(("age", "helped"), [(3, "on"), (5, "on"), (6, "off"), (40, "off")])
def test_a_child_of_up_to_five_gets_the_helps(age, helped):
    evening = at_home("Pepa").do("Pepa", f"age:blue:{age}")
    assert (helps(evening, "blue"), helps(evening, "red")[1]) == ((helped, helped), "off")


def test_an_age_overrules_an_earlier_choice_and_gives_way_to_a_later_one():
    evening = at_home("Pepa").do("Máma", "option:memory:off:blue", "age:blue:4")
    assert helps(evening, "blue") == ("on", "on")
    assert helps(evening.do("Máma", "option:memory:off:blue"), "blue") == ("on", "off")


@pytest.mark.parametrize("age", ["", "0", "-4", "4.5", "121", "٤", "²", "9" * 5000])
def test_what_is_no_age_is_refused(age):
    assert at_home().refusal("Máma", f"age:red:{age}") is Reason.ILLEGAL


def test_an_age_is_for_the_player_or_whoever_leads_to_give_and_no_robot_has_one():
    evening = at_home("Pepa").do("Máma", "bot:easy")
    assert evening.refusal("Pepa", "age:red:4") is Reason.NOT_YOURS
    assert evening.refusal("Máma", "age:green:4") is Reason.ILLEGAL


def test_an_age_travels_in_the_houses_file():
    room = at_home("Pepa").do("Máma", "age:blue:4").room
    copy, _chronicle = house_file.read(house_file.write(room, room.house, ()), "elsewhere")
    assert [player.age for player in copy.players] == [None, 4]


def test_a_child_shows_again_and_everybody_sees_it_until_the_next_game():
    evening = at_home("Pepa").play(about_to_win())
    assert evening.refusal("Pepa", "again") is Reason.NOT_NOW
    version = evening.do("Máma", LAST_TAP).room.version
    assert evening.refusal("onlooker", "again") is Reason.NOT_YOURS
    seen = evening.do("Pepa", "again", "again").seen_by("Máma")
    assert ([seat.again for seat in seen.seats.values()], seen.version) == ([False, True], version)
    assert not evening.do("Máma", "rematch", "start").seen_by("Máma").seats["blue"].again
