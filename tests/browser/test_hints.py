"""A hint shows the first time that a device meets a step, and is never in the way."""

import pytest
from playwright.sync_api import Locator, expect

from harness.arrange import arrange
from harness.hunt import hunt
from harness.phone import SMALL, Phone
from harness.race import caught, opening, race
from tests.support.layout import at_each_size, faults

COUNTING = race(tap=("red",))
ROLLING, AWAKE = hunt(players=4).to_roll(), hunt(players=4, violet="b2").awake()
STEPS = {
    "race": {
        "start": opening("red", "blue"),
        "roll": COUNTING,
        "sum": COUNTING.roll(3, "+", 2),
        "even": race().roll(2, "-", 1),
        "odd": race().roll(4, "+", 4),
        "parity": COUNTING.roll(2, "-", 1).answer(1).roll(3),
        "number": race().roll(1, "+", 1),
        "loop": race(red=caught(23)),
    },
    "hunt": {
        "roll": ROLLING,
        "choose": ROLLING.roll("any"),
        "monster": ROLLING.roll("violet"),
        "awake": AWAKE,
        "peek": AWAKE.do("peek:b1"),
        "elf": hunt(players=4),
        "search": hunt(players=4).do("move:b2"),
        "take": hunt(players=4).hoard(violet=("dots",)).do("move:b1"),
    },
}


def hint(phone: Phone) -> Locator:
    return phone.page.locator("#first-time:not([hidden]) > div")


@pytest.mark.parametrize("steps", STEPS.values(), ids=STEPS)
def test_each_step_has_its_hint_which_hides_nothing_to_tap(table, phone, steps):
    red, *_others = table(next(iter(steps.values())))
    mover = phone(red)
    for index, (step, moment) in enumerate(steps.items()):
        if index:
            arrange(red, moment.state)
        expect(hint(mover)).to_have_attribute("data-step", step)
        for size in at_each_size(mover.page, [(844, 390), SMALL]):
            assert faults(mover.page, [".seat"]) == []
            if size == SMALL:
                assert mover.layout_faults() == []


def test_a_hint_lets_the_tap_through_and_shows_once_until_it_is_asked_for_again(table, phone):
    red, blue = table(COUNTING)
    mover, waiter = phone(red), phone(blue)
    expect(hint(mover)).to_have_attribute("data-step", "roll")
    expect(hint(waiter)).to_have_count(0)
    mover.tap("roll")
    expect(hint(mover)).to_have_attribute("data-step", "sum")
    assert mover.sent == ["roll"]
    # Under the hand there may be an answer, depending on the roll.
    mover.tap(mover.page.locator(".board"))
    expect(hint(mover)).to_have_count(0)

    mover.open(mover.origin + red.link)
    mover.ready()
    expect(hint(mover)).to_have_count(0)

    mover.page.goto(f"{mover.origin}/rules/raz-dva", referer=mover.page.url)
    mover.page.click("#hints-again")
    expect(mover.page.get_by_role("status")).not_to_be_empty()
    mover.page.click("#way-back")
    expect(hint(mover)).to_have_attribute("data-step", "sum")


def test_a_shared_device_hints_for_the_player_on_turn_once_its_cover_is_lifted(device, phone):
    tablet = device().open_room("Anička", "ponozkozrouti")
    tablet.join("Pepa")
    tablet.do("start")
    arrange(tablet, hunt(violet="b2").awake(seat="blue").do("peek:b1").state)
    shared = phone(tablet)
    shared.ready()
    expect(hint(shared)).to_have_count(0)
    shared.tap(shared.page.locator(".cover .button"))
    expect(hint(shared)).to_have_attribute("data-step", "peek")
    expect(shared.button("done")).to_have_attribute("data-hinted", "")


def test_hints_follow_a_change_of_game_with_no_reload(lobby, phone):
    host, _guest = lobby("Anička", "Pepa", game="ponozkozrouti")
    mover = phone(host)
    host.do("game:raz-dva", "start")
    expect(hint(mover)).to_have_attribute("data-step", "start")
    assert mover.loads == 1
