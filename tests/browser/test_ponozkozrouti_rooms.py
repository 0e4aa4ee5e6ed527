"""The rules of a house's rooms, on small phones."""

from playwright.sync_api import expect

from harness.arrange import arrange
from harness.hunt import ROOM_RULES, hunt

ALL_DOORS_OPEN = 12


def test_a_cookie_wakes_a_thief_whose_victim_gets_the_smelly_sock(house, phone):
    host, *_guests = house(ALL_DOORS_OPEN, players=4)
    game = hunt(*ROOM_RULES, players=4, blue="c1").give("blue", odd=("rainbow",))
    arrange(host.do("start"), game.to_roll().roll("violet").creep("b1", wakes=False).state)
    thief = phone(host)
    version = thief.look().version
    assert thief.layout_faults() == []
    thief.tap("cookie")
    assert not thief.at(version + 1).has(".seat[data-colour=red] [href='#cookie']")
    thief.choose("steal")
    thief.tap("steal:blue:rainbow")
    screen = thief.at(version + 2)
    assert screen.has("[data-lair=violet] [href='#sock-rainbow']")
    assert screen.has("[data-piece=blue] [href='#smelly-in-hand']")


def test_a_shared_phone_covers_what_the_torch_shows_and_others_see_only_where(house, phone):
    host, guest = house(ALL_DOORS_OPEN)
    host.join("Žofie")
    game = hunt(*ROOM_RULES, players=3).do("move:c3")
    arrange(host.do("start"), game.state)
    shared = phone(host)
    version = shared.look().version
    assert shared.layout_faults() == []
    shared.tap("torch")
    around = {cell: game.state.tiles[cell] for cell in ("c2", "b3", "d3", "c4")}
    assert shared.at(version + 1).tiles == around
    faces = shared.page.locator("#room .face:visible")
    assert faces.count() == 0
    assert guest.look().tiles == {}
    assert set(guest.look().values(".watched", "data-cell")) == set(around)
    shared.tap(shared.page.locator("#room .cover"))
    expect(faces).to_have_count(len(around))
    shared.tap("done")
    assert shared.at(version + 2).tiles == {}
