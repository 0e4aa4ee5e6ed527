"""Things that arrive together."""

from functools import partial

import pytest

from harness.race import race
from harness.screen import Screen
from harness.waiting import at_once

COPIES = 20


@pytest.fixture
def asked(table):
    """A wrong answer stays legal however often it is given, so only its version can stop a copy."""
    child, _parent = table(race(tap=("red",)).roll(3, "+", 2))
    return child, child.look().version


@pytest.mark.both_databases
def test_twenty_copies_of_a_form_make_one_move(asked):
    child, version = asked
    answers = at_once([partial(child.act, "answer:4", version)] * COPIES)
    assert sorted(answer.status_code for answer in answers) == [303] + [409] * (COPIES - 1)
    assert child.look().version == version + 1


@pytest.mark.both_databases
def test_twenty_copies_down_one_socket_make_one_move(asked):
    child, version = asked
    socket = child.connect()
    for _ in range(COPIES):
        socket.send("answer:4", version)
    socket.ping()
    assert child.look().version == version + 1


@pytest.mark.both_databases
def test_twenty_copies_from_five_tabs_make_one_move(asked):
    child, version = asked
    tabs = [child.connect() for _ in range(5)]
    at_once([partial(tab.send, "answer:4", version) for tab in tabs] * (COPIES // len(tabs)))
    for tab in tabs:
        tab.ping()
    assert {tab.at(version + 1).version for tab in tabs} == {child.look().version} == {version + 1}


@pytest.mark.both_databases
def test_of_two_different_moves_one_counts_and_both_senders_see_it(asked):
    child, version = asked
    one, other = child.connect(), child.connect()
    at_once([partial(one.send, "answer:5"), partial(other.send, "answer:4")])
    one.ping()
    other.ping()
    position = child.look().position
    assert position.version == version + 1
    assert one.at(version + 1).position == other.at(version + 1).position == position


@pytest.mark.both_databases
def test_a_tap_that_arrives_turns_late_is_dropped_though_it_is_legal_again(table):
    red, blue = table(race())
    old = red.look().version
    for player in (red, blue):
        while "roll" in player.look().actions:
            player.do("roll")
    now = red.look()
    assert "roll" in now.actions
    assert red.act("roll", old).status_code == 409
    assert red.look().position == now.position


@pytest.mark.both_databases
def test_four_who_join_together_fill_three_seats_and_one_watches(device, lobby):
    [host] = lobby("Máma")
    guests = {name: device().visit(host.link) for name in ("Pepa", "Anička", "Ema", "Kuba")}
    joins = [partial(guest.join, name, colour="blue") for name, guest in guests.items()]
    answers = dict(zip(guests, (answer.status_code for answer in at_once(joins)), strict=True))
    assert sorted(answers.values()) == [303, 303, 303, 409]
    screen = host.do("start").look()
    assert len(screen.pieces) == 4
    for name, status in answers.items():
        assert (name in screen.text("#room")) == (status == 303)
        assert guests[name].look().position == screen.position


@pytest.mark.both_databases
def test_twenty_taps_on_one_animal_take_one_seat(device, lobby):
    [host] = lobby("Máma")
    guest = device().visit(host.link)
    answers = at_once([partial(guest.join, colour="green")] * COPIES)
    assert {answer.status_code for answer in answers} == {303}
    assert list(host.do("start").look().pieces) == ["red", "green"]


@pytest.mark.both_databases
def test_twenty_taps_on_start_begin_one_game(lobby):
    host, _guest = lobby("Máma", "Pepa")
    version = host.look().version
    answers = at_once([partial(host.act, "start", version)] * COPIES)
    assert [answer.status_code for answer in answers].count(303) == 1
    assert host.look().version == version + 1


@pytest.mark.both_databases
def test_a_late_tap_that_destroys_does_not_hit_the_next_game(lobby):
    host, *_others = lobby("Máma", "Pepa", "Žofie")
    page = Screen(host.do("start").get("menu").text)
    (then,) = page.values("#abandon [name=version]", "value")
    host.do("roll")
    assert host.act("abandon", then).status_code == 303
    host.do("start")
    assert {host.act(late, then).status_code for late in ("abandon", "remove:blue")} == {409}
    assert len(host.look().pieces) == 3
