"""Each gets a clear answer in the player's language, changes nothing, and is never a 500."""

import json
from functools import partial

import pytest
from websockets.exceptions import InvalidStatus

from app.web.rendering.languages import LANGUAGES
from harness.hunt import hunt
from harness.race import race
from harness.screen import Screen

NOWHERE = "/r/" + "x" * 22


def assert_explained(device, status: int, mistake) -> None:
    """Makes the mistake in every language."""
    told = []
    for language in LANGUAGES:
        device.http.headers["Accept-Language"] = language
        answer = mistake()
        screen = Screen(answer.text)
        assert answer.status_code == status
        assert screen.values("html", "lang") == [language]
        told.append(screen.notice)
    assert all(told)
    assert len(set(told)) == len(LANGUAGES)


@pytest.mark.parametrize("link", [NOWHERE, "/r/ž", "/r/%00", "/r/" + "x" * 500, "/nowhere"])
@pytest.mark.both_databases
def test_an_unknown_link(device, link):
    lost = device()
    assert_explained(lost, 404, lambda: lost.http.get(link))


@pytest.mark.both_databases
def test_forms_sent_to_an_unknown_link(device):
    lost = device()
    lost.link = NOWHERE
    assert_explained(lost, 404, lambda: lost.join("Pepa"))
    assert_explained(lost, 404, lambda: lost.act("roll", 1))


def test_an_unknown_game(device):
    host = device()
    assert_explained(host, 422, lambda: host.http.post("/rooms", data={"game": "chess"}))


def test_a_full_room(device, lobby):
    host, *_guests = lobby("Máma", "Táta", "Pepa", "Anička")
    fifth = device().visit(host.link)
    assert_explained(fifth, 409, lambda: fifth.join("Děda"))
    assert "Děda" not in host.look().text("#room")


@pytest.mark.parametrize("name", ["ž" * 25, "Pe\x00pa"])
@pytest.mark.both_databases
def test_a_name_that_is_too_long_or_unprintable(device, lobby, name):
    [host] = lobby("Máma")
    guest = device().visit(host.link)
    assert_explained(guest, 422, lambda: guest.join(name))
    assert "start" not in host.look().actions
    fields = {"game": "raz-dva", "name": name}
    assert_explained(guest, 422, lambda: guest.http.post("/rooms", data=fields))
    assert "/r/" not in guest.http.get("/").text


@pytest.mark.parametrize(
    ("who", "action", "age", "status"),
    [
        pytest.param("red", "roll", 1, 409, id="stale"),
        pytest.param("red", "roll", -1, 409, id="from the future"),
        pytest.param("blue", "roll", 0, 403, id="out of turn"),
        pytest.param("onlooker", "roll", 0, 403, id="with no seat"),
        pytest.param("red", "answer:5", 0, 422, id="illegal"),
        pytest.param("red", "option:loop:short:red:red", 0, 422, id="unknown"),
        pytest.param("blue", "answer:5", 1, 409, id="stale comes first"),
        pytest.param("blue", "answer:5", 0, 403, id="out of turn comes before illegal"),
    ],
)
def test_a_refused_action(device, table, who, action, age, status):
    red, blue = table(race(red=12))
    sender = {"red": red, "blue": blue, "onlooker": device().visit(red.link)}[who]
    before = red.look().position
    assert_explained(sender, status, lambda: sender.act(action, before.version - age))
    socket = sender.connect()
    socket.send(action, before.version - age)
    assert socket.refusal().position == before
    assert red.look().position == before


@pytest.mark.parametrize(
    ("moment", "actions"),
    [
        pytest.param(hunt(), ["move:g7", "move:", "move:B2", "move:b2:b3"], id="no such cell"),
        pytest.param(hunt(red="b1"), ["move:f5", "move:a1"], id="out of the elf's reach"),
        pytest.param(hunt().awake(), ["move:e1", "move:a1"], id="out of the monster's reach"),
        pytest.param(hunt().awake(), ["peek:b2", "peek:e5", "peek:z9"], id="a distant peek"),
        pytest.param(
            hunt(blue="b1", red="a2").awake(),
            ["steal:blue:dots", "steal:red:stripes", "steal:green:stripes", "steal:blue"],
            id="a sock that is not there to steal",
        ),
        pytest.param(hunt().do("move:b1"), ["take:dots", "torch"], id="an empty lair"),
        pytest.param(hunt().awake(), ["swap:b1:a2", "cookie"], id="a rule that is off"),
    ],
)
def test_an_impossible_deed_in_the_hunt_for_socks(table, moment, actions):
    red, _blue = table(moment)
    before, socket = red.look(), red.connect()
    for action in actions:
        assert_explained(red, 422, partial(red.act, action, before.version))
        socket.send(action)
        refusal = socket.refusal()
        assert (refusal.position, refusal.actions) == (before.position, before.actions)
        assert refusal.tiles == {}
    assert red.look().position == before.position


@pytest.mark.parametrize(
    "action",
    [
        *("option:loop:long", "option:hoop:short", "option:gentle:on", "remove:pink"),
        *("game:chess", "game:", "age:blue:5", "age:red:maybe", "age:red", "age:red:5:5"),
    ],
)
def test_a_lobby_action_that_does_not_exist(lobby, action):
    [host] = lobby("Máma")
    assert_explained(host, 422, lambda: host.act(action))


@pytest.mark.parametrize(
    "fields", [{}, {"action": "roll"}, {"action": "roll", "version": "two"}, {"version": ""}]
)
@pytest.mark.both_databases
def test_a_form_with_missing_or_garbled_fields(table, fields):
    red, _blue = table(race())
    before = red.look().position
    assert_explained(red, 422, lambda: red.http.post(f"{red.link}/act", data=fields))
    assert red.look().position == before


@pytest.mark.parametrize(
    "message",
    [
        "",
        "roll",
        '{"action": "ro',
        "[]",
        "null",
        "{}",
        '{"action": "roll"}',
        '{"action": ["roll"], "version": 1}',
        '{"action": "roll", "version": {}}',
        json.dumps({"action": "\ud83d", "version": 1}),
        pytest.param("[" * 1500, id="deep"),
        b"\xff\x00",
    ],
)
def test_a_malformed_message_leaves_the_socket_working(table, message):
    red, _blue = table(race())
    socket = red.connect()
    before = socket.screen.position
    socket.connection.send(message)
    assert socket.refusal().position == before
    socket.send("roll")
    assert socket.at(before.version + 1).version == before.version + 1


def test_a_refusal_over_the_socket_is_in_the_senders_language_and_for_them_alone(table):
    red, blue = table(race())
    bystander, notices = red.connect(), set()
    for language in LANGUAGES:
        blue.http.headers["Accept-Language"] = language
        socket = blue.connect()
        socket.send("roll")
        notices.add(socket.refusal().notice)
    assert len(notices) == len(LANGUAGES)
    bystander.ping()
    assert not bystander.screen.notice


@pytest.mark.parametrize(
    "mark", [{"Origin": "http://other.test"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]
)
def test_a_form_from_another_site(table, mark):
    red, _blue = table(race())
    before = red.look().position
    fields = {"action": "roll", "version": before.version}
    assert red.http.post(f"{red.link}/act", data=fields, headers=mark).status_code == 403
    assert red.look().position == before


def test_a_socket_from_another_site(device):
    with pytest.raises(InvalidStatus, match="403"):
        device().open_room().connect(Origin="http://other.test")


def test_a_neighbours_odd_cookie_holds_nobody_up_and_costs_no_seat(lobby):
    """Python's own cookie parser takes seconds over this one."""
    [host] = lobby("Máma")
    ours, escapes = host.http.cookies["ustolu"], "\\" * 15_000
    cookies = {"Cookie": f'other="{escapes}"; ustolu={ours}; lang=en'}
    answers = [host.http.get(host.link, headers=cookies) for _try in range(3)]
    assert min(answer.elapsed.total_seconds() for answer in answers) < 0.3
    assert Screen(answers[0].text).has(".place[data-mine]")
    assert Screen(answers[0].text).values("html", "lang") == ["en"]
