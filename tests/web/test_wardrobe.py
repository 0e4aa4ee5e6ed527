"""Presents and the wardrobe, by plain forms."""

from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from app.games.registry import GAMES
from app.houses.keepsakes.catalogue import KINDS
from app.web.rendering import assets
from harness.arrange import arrange
from harness.device import Device
from harness.house import win
from harness.race import race
from harness.screen import Screen
from tests.support.keepsakes import furnish


def follow(device: Device, screen: Screen, link: str) -> Screen:
    response = device.http.get(screen.values(link, "href")[0])
    assert response.status_code == 200
    return Screen(response.text)


def offered(device: Device, link: str = "#present") -> list[str]:
    return follow(device, device.look(), link).values(".offered button", "value")


def owned(device: Device) -> list[str]:
    return Screen(device.get("wardrobe").text).values(".rail > *", "id")


def test_every_keepsake_has_its_picture_and_every_figure_wears_its_outfit():
    assert len(KINDS) >= 48
    gathered = ElementTree.fromstring(assets.files()["keepsakes.svg"])
    assert {symbol.get("id") for symbol in gathered} == {*KINDS, "present", "wardrobe", "chest"}
    ids = [f"#{part.get('id')}" for part in gathered.iterfind(".//*[@id]")]
    assert all(ids.count(use.get("href")) == 1 for use in gathered.iterfind(".//*[@href]"))
    for game in GAMES.values():
        assert assets.sprite(f"{game.folder}/figures.svg").count('href="#outfit-green"') == 2


@pytest.mark.both_databases
@pytest.mark.faults
def test_a_restart_and_two_taps_at_once_give_one_keepsake(house, start_server, device, database):
    first = start_server()
    mum, pepa = house(server=first)
    win(mum)
    offer = offered(pepa)
    first.kill()
    second = start_server()
    twins = [device(second), device(second if database == "sqlite" else start_server())]
    for twin in twins:
        twin.http.cookies.update(dict(pepa.http.cookies))
        assert offered(twin.visit(pepa.link)) == offer
    with ThreadPoolExecutor() as taps:
        answers = taps.map(lambda twin, action: twin.act(action).status_code, twins, offer)
    assert sorted(answers) == [303, 409]
    for twin in twins:
        assert len(owned(twin)) == 1
        assert not twin.look().has("#present")


def test_after_a_race_the_present_waits_in_the_lobby_and_then_shows_in_both_games(house, device):
    mum, pepa = house()
    arrange(mum.do("game:raz-dva", "start"), race(red=38).state)
    while (screen := mum.look()).status == "playing":
        player = mum if screen.turn == "red" else pepa
        player.do(player.look().right_action)
    mum.do("rematch")
    pepa.do(offered(pepa, "#to-the-wardrobe")[0])
    (worn,) = pepa.look().values("#outfit-blue use", "href")
    assert pepa.http.get(worn.partition("#")[0]).status_code == 200
    mum.do("game:ponozkozrouti", "start")
    assert Screen(mum.get("tv").text).values("#keepsakes use", "href") == [worn]
    assert device().visit(mum.link).get("wardrobe").status_code == 403


def test_a_thing_may_go_to_the_open_rooms_and_no_shut_one_is_named(house):
    mum, _pepa = house(6)
    furnish(mum, 8)
    moving = follow(mum, Screen(mum.get("wardrobe?who=x&choice=-&moving=:").text), ".rail a")
    *places, chest = moving.values(".nooks button", "value")
    assert [action.rpartition(":")[2] for action in places] == ["rainbow", "smelly"]
    assert "cookies" not in moving.html
    in_the_room = Screen(
        mum.get(f"wardrobe?part&moving={':'.join(places[0].split(':')[3:5])}").text
    )
    assert in_the_room.values(".nooks .nook > svg > use", "href")[0] == "#room-rainbow"
    mum.do(chest)
    assert not Screen(mum.get("wardrobe").text).has(".rail a:first-child[data-in-use]")
