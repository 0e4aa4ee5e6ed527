"""What the home page and the lobby offer to each device."""

import pytest

from app.games.registry import GAMES
from harness.screen import Screen


def test_a_four_year_old_who_plays_with_a_robot_gets_the_helps(device):
    child = device()
    made = child.http.post("/rooms", data={"game": "raz-dva", "bot": "easy", "age": "4"})
    screen = child.visit(made.headers["location"]).look()
    assert screen.status == "playing"
    chosen = screen.values("#menu .helps [aria-pressed=true]", "value")
    assert {"age:red:4", "option:counting:tap:red", "option:sums:dots:red"} <= set(chosen)


@pytest.mark.parametrize("age", ["0", "four", "-3", "1000"])
def test_an_age_that_is_none_opens_no_room(device, age):
    parent = device()
    answer = parent.http.post("/rooms", data={"game": "raz-dva", "age": age})
    assert (answer.status_code, bool(Screen(answer.text).notice)) == (422, True)
    assert not Screen(parent.http.get("/").text).has(".visit")


@pytest.mark.parametrize("game", GAMES)
def test_only_the_games_own_robots_are_offered_and_a_robot_has_no_switches(lobby, game):
    [host] = lobby("Máma", game=game)
    levels = GAMES[game].bot_levels
    home = Screen(host.http.get("/").text)
    assert home.values(f"#robot-{game} [name=bot]", "value") == [levels[0]]
    assert host.look().values("#room [value^='bot:']", "value") == [f"bot:{n}" for n in levels]
    actions = host.do(f"bot:{levels[0]}").look().actions
    assert [action for action in actions if "blue" in action] == ["remove:blue"]


def test_the_age_is_asked_of_this_devices_newest_player_until_all_have_one(lobby):
    host, guest = lobby("Máma", "Pepa")
    host.join("Žofie")

    def asked(device) -> set[str]:
        return {each.split(":")[1] for each in device.look().values("#asking button", "value")}

    assert (asked(host), asked(guest)) == ({"green"}, {"blue"})
    assert asked(host.do("age:green:5")) == {"red"}
    assert asked(host.do("age:red:18")) == set()
    assert host.look().has("#asking [data-code], #asking .scan")


def test_in_play_a_guest_is_offered_only_their_own_helps(lobby, device):
    host, guest = lobby("Máma", "Pepa")
    host.do("bot:easy", "start").connect()
    offered = [
        each.look().values("#menu .helps", "data-colour")
        for each in (host, guest, device().visit(host.link))
    ]
    assert offered == [["red", "blue"], ["blue"], []]


def test_a_waiting_game_comes_first_and_a_resting_child_is_one_tap_from_a_seat(house):
    host, *_family = house(games=1, players=3)
    screen = host.do("remove:green", "start", "shelve").look()
    assert screen.actions[0].startswith("resume:")
    assert screen.values("#place-green button", "value") == ["sit:3"]


def test_the_home_page_has_ones_house_then_the_games_then_the_code(house):
    host, _child = house()
    page = host.http.get("/").text
    assert page.index(host.link) < page.index('name="game"') < page.index('name="code"')


def test_the_tv_names_this_tables_variants(lobby, device):
    [host] = lobby("Máma", game="ponozkozrouti")
    tv = device(language="en").visit(host.do("option:drawers:on").link)
    variants = Screen(tv.get("tv").text).text("#tv-variants")
    assert "Shut drawers" in variants
    assert "Gentle monsters" not in variants
