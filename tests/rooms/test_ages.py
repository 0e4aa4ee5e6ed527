"""How old a player is sets their helps."""

import time

import pytest
from msgspec.structs import replace

from app.houses import file as house_file
from app.rooms import ages, options
from app.rooms.people import GivenAge
from app.rooms.refusals import Reason
from harness.house import LAST_TAP, about_to_win
from harness.hunt import hunt
from harness.store import opened
from tests.support.evening import at_home

DAY = 24 * 3600


def helps(evening, colour):
    chosen = options.in_force(evening.room)
    return chosen.seats[colour]["safe"], chosen.seats[colour]["memory"]


@pytest.mark.parametrize(("age", "helped"), [(3, "on"), (5, "on"), (6, "off"), (40, "off")])
def test_a_child_of_up_to_five_gets_the_helps(age, helped):
    evening = at_home("Pepa").do("Pepa", f"age:blue:{age}")
    assert (helps(evening, "blue"), helps(evening, "red")) == ((helped, helped), ("off", "off"))
    assert options.in_force(evening.room).room["gentle"] == "off"


@pytest.mark.parametrize(("age", "hands"), [(3, "on"), (9, "on"), (10, "off")])
def test_a_child_of_up_to_nine_lifts_and_draws_by_hand(age, hands):
    seats = options.in_force(at_home("Pepa").do("Pepa", f"age:blue:{age}").room).seats
    assert (seats["blue"]["hands"], seats["red"]["hands"]) == (hands, "off")


def test_each_game_keeps_its_own_choice_of_hands():
    evening = at_home("Pepa").do("Máma", "game:raz-dva", "option:hands:on:red")
    evening.do("Máma", "game:ponozkozrouti", "option:hands:on:blue")
    for game, red, blue in (("ponozkozrouti", "off", "on"), ("raz-dva", "on", "off")):
        seats = options.in_force(evening.do("Máma", f"game:{game}").room).seats
        assert (seats["red"]["hands"], seats["blue"]["hands"]) == (red, blue)


def test_an_age_undoes_no_choice():
    evening = at_home("Pepa").do("Máma", "option:memory:off:blue", "age:blue:4")
    assert helps(evening, "blue") == ("on", "off")
    evening.do("Máma", "game:raz-dva", "option:loop:kind", "age:red:4", "age:blue:3")
    assert options.in_force(evening.room).room["loop"] == "kind"


def test_the_same_age_changes_nothing():
    evening = at_home("Pepa").do("Máma", "age:blue:8", "option:memory:on:blue")
    moment = hunt(memory=("blue",)).awake(seat="blue").do("peek:b1", "done")
    before = evening.play(moment.state).room
    assert evening.do("Máma", "age:blue:8").room == before
    assert set(evening.screen("Pepa").tiles) == {"b1"}


@pytest.mark.parametrize(("days", "age"), [(-400, 5), (364, 5), (366, 6), (3 * 366, 8)])
def test_ages_go_up(days, age):
    room = ages.as_of(at_home().do("Máma", "age:red:5").room, days * DAY)
    assert (room.seats["red"].age, room.seats["red"].little) == (age, age == 5)


def test_a_clock_that_was_wrong_for_a_while_makes_nobody_older():
    room = at_home().do("Máma", "age:red:5").room
    assert ages.as_of(ages.as_of(room, 4000 * DAY), DAY) == room


def test_a_year_later_the_house_has_the_new_age(device):
    host = device().open_house("", "Žofie").do("age:red:4")
    with opened(host.server.database_url) as store:
        stored = store.find(host.link)
        child = replace(
            stored.room.seats["red"], given_age=GivenAge(4, int(time.time()) - 366 * DAY)
        )
        store.write(stored, stored.room.with_player(child))
    assert host.look().text("#place-red .years") == "5"


@pytest.mark.parametrize("age", ["", "0", "-4", "4.5", "121", "٤", "²", "9" * 5000])
def test_what_is_no_age_is_refused(age):
    assert at_home().refusal("Máma", f"age:red:{age}") is Reason.ILLEGAL


def test_an_age_is_for_the_player_or_whoever_leads_to_give_and_no_robot_has_one():
    evening = at_home("Pepa").do("Máma", "bot:easy")
    assert evening.refusal("Pepa", "age:red:4") is Reason.NOT_YOURS
    assert evening.refusal("Máma", "age:green:4") is Reason.ILLEGAL


def test_an_age_travels_in_the_houses_file():
    room = at_home("Pepa").do("Máma", "age:blue:4").room
    copy, _chronicle, _records = house_file.read(house_file.write(room, ()), "elsewhere", 0)
    assert [player.age for player in copy.players] == [None, 4]


def test_a_child_shows_again_and_everybody_sees_it_until_the_next_game():
    evening = at_home("Pepa").play(about_to_win())
    assert evening.refusal("Pepa", "again") is Reason.NOT_NOW
    version = evening.do("Máma", LAST_TAP).room.version
    assert evening.refusal("onlooker", "again") is Reason.NOT_YOURS
    seen = evening.do("Pepa", "again", "again").seen_by("Máma")
    assert ([seat.again for seat in seen.seats.values()], seen.version) == ([False, True], version)
    assert not evening.do("Máma", "rematch", "start").seen_by("Máma").seats["blue"].again
