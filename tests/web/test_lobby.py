"""From the home page to the first roll, and from the finish to the rematch."""

import re

import pytest

from harness.race import race
from harness.screen import Screen


@pytest.mark.both_databases
def test_the_home_page_offers_the_game_and_lists_only_this_devices_rooms(device, lobby):
    host, guest = lobby("Máma", "Pepa")
    stranger = device()
    assert "raz-dva" in Screen(stranger.http.get("/").text).values("[name=game]", "value")
    assert host.link in host.http.get("/").text
    assert host.link in guest.http.get("/").text
    assert host.link not in stranger.http.get("/").text


def test_a_link_is_too_long_to_guess_and_the_cookie_is_for_the_server_only(device):
    answer = device().http.post("/rooms", data={"game": "raz-dva", "name": ""})
    assert re.fullmatch(r"/r/[\w-]{22,}", answer.headers["location"])
    cookie = answer.headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=lax" in cookie
    assert "secure" not in cookie.split("; ")


def test_seats_go_in_order_unless_somebody_chooses(device, lobby):
    [host] = lobby("Máma")
    device().visit(host.link).join("Pepa", colour="yellow")
    device().visit(host.link).join("Anička")
    assert host.do("start").look().pieces == {"red": "0", "blue": "0", "yellow": "0"}


def test_a_chat_apps_preview_of_the_link_takes_no_seat(device, lobby):
    host, _guest = lobby("Máma", "Pepa")
    preview = device().visit(host.link)
    assert preview.http.head(host.link).status_code == 200
    assert list(host.do("start").look().pieces) == ["red", "blue"]


def test_everybody_sees_a_newcomer_at_once_and_the_version_stays(device, lobby):
    [host] = lobby("Máma")
    socket = host.connect()
    before = socket.screen.version
    device().visit(host.link).join("Pepa")
    assert socket.until(lambda screen: "Pepa" in screen.text("#room")).version == before


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((name, name) for name in ["Žofie", "Anna Marie", "O'Neil", "Оля", "🐸", "ž" * 24]),
        ("  Pepa ", "Pepa"),
        ("Z\N{COMBINING CARON}ofie", "Žofie"),
        ('<b>"Ema"</b> & 100%s', '<b>"Ema"</b> & 100%s'),
    ],
)
@pytest.mark.both_databases
def test_a_name_is_kept_in_the_lobby_and_in_play(lobby, typed, kept):
    host, _guest = lobby("Máma", typed)
    assert kept in host.look().text("#room")
    assert kept in host.do("start", "roll").connect().screen.text("#room .prompt")


def test_the_same_name_from_the_same_device_is_the_same_seat(lobby):
    host, guest = lobby("Máma", "Žofie")
    assert guest.join("žofie ").status_code == 303
    assert list(host.do("start").look().pieces) == ["red", "blue"]


def test_one_device_plays_for_a_child_with_no_phone(lobby):
    [host] = lobby("Máma")
    host.join("Pepík")
    screen = host.do("start", "roll").look()
    assert screen.turn == "blue"
    assert "roll" in screen.actions


def test_one_player_is_not_enough(lobby):
    [host] = lobby("Máma")
    assert "start" not in host.look().actions
    assert host.act("start").is_client_error
    assert host.look().status == "lobby"


@pytest.mark.parametrize("action", ["start", "option:loop:short", "remove:red"])
def test_a_guest_cannot_do_the_hosts_part(lobby, action):
    host, guest = lobby("Máma", "Pepa")
    host.connect()
    assert action not in guest.look().actions
    assert guest.act(action).status_code == 403


def test_options_chosen_in_the_lobby_hold_in_the_game(lobby):
    host, guest = lobby("Máma", "Pepa")
    host.do("option:counting:auto:red", "start")
    players, asked = {"red": host, "blue": guest}, {}
    while len(asked) < 2:
        seat = host.look().turn
        screen = players[seat].do(players[seat].look().right_action).look()
        if len(screen.dice) == 3:
            asked.setdefault(seat, "answer:12" in screen.actions)
    assert asked == {"red": False, "blue": True}


def test_the_host_can_give_up_their_seat_and_still_start(lobby):
    host, *_guests = lobby("Máma", "Pepa", "Anička")
    screen = host.do("remove:red", "start").look()
    assert list(screen.pieces) == ["blue", "green"]
    assert "roll" not in screen.actions


@pytest.mark.both_databases
def test_the_game_goes_on_without_a_removed_player(table):
    host, guest, _third = table(race(green=4).stay())
    screen = host.do("remove:blue").look()
    assert (screen.turn, screen.pieces) == ("green", {"red": "0", "green": "4"})
    assert guest.act("roll").status_code == 403


def test_only_the_host_ends_a_game_early_even_while_away(table):
    host, guest = table(race(red=12))
    assert guest.act("abandon").status_code == 403
    assert host.do("abandon").look().status == "lobby"


def test_a_latecomer_watches(device, table):
    host, _guest = table(race(red=12))
    late = device().visit(host.link)
    assert late.join("Děda").status_code == 409
    socket = late.connect()
    assert socket.screen.pieces == {"red": "12", "blue": "0"}
    assert "roll" not in socket.screen.actions
    position = host.do("roll").look().position
    assert socket.at(position.version).position == position


@pytest.mark.both_databases
def test_a_rematch_keeps_the_seats_and_never_repeats_a_version(table):
    host, _guest = table(race(red=38, tap=("red",)).roll(6, "+", 6))
    won = host.do("answer:12").look()
    assert (won.status, won.turn) == ("finished", None)
    assert "rematch" in won.actions
    assert host.do("rematch").look().status == "lobby"
    again = host.do("start").look()
    assert again.pieces == {"red": "0", "blue": "0"}
    assert again.version > won.version


def test_behind_a_proxy_the_link_is_the_public_one_and_its_sockets_are_let_in(start_server, device):
    host = device(start_server(USTOLU_PUBLIC_URL="https://hry.example/")).open_room()
    assert f"https://hry.example{host.link}" in host.look().html
    assert host.connect(Origin="https://hry.example").screen.status == "lobby"


def test_the_link_to_share_has_the_address_that_the_hosts_browser_used(device):
    host = device().open_room()
    page = host.http.get(host.link, headers={"Host": "laptop.test:8000"})
    assert f"http://laptop.test:8000{host.link}" in page.text


def test_served_under_a_path_every_address_follows_it(start_server, device):
    host = device(start_server(USTOLU_PUBLIC_URL="https://hry.example/stul/")).open_room()
    assert host.link.startswith("/stul/r/")
    for screen in (Screen(host.http.get("/stul/").text), host.look(), host.connect().screen):
        attributes = ("href", "src", "action", "data-socket", "data-script")
        paths = [path for name in attributes for path in screen.values("*", name)]
        assert {path.split("/")[1] for path in paths if path.startswith("/")} == {"stul"}
