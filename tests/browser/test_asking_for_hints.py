"""A hint belongs to a player, and comes back to one who needs it."""

import json

from playwright.sync_api import expect

from harness.arrange import arrange
from harness.hurry import catch_long_pauses, dither, hurry
from harness.race import race
from tests.browser.test_sound_and_voice import CZECH, WITH_VOICES

HINT = "#first-time:not([hidden]) > div"
NOTE_HINTS = """window.hints = [];
addEventListener("hinted", () => hints.push(
  [document.getElementById("room").dataset.turn, document.getElementById("handover").hidden]));"""


def test_on_a_shared_phone_each_gets_the_hint_once_and_after_the_hand_over(device, phone):
    family = device().open_room("Máma", "raz-dva")
    family.join("Pepa")
    arrange(family.do("start"), race().state)
    shared = phone(family)
    expect(shared.page.locator(HINT)).to_have_attribute("data-step", "roll")
    shared.page.evaluate(NOTE_HINTS)
    blues_turn = race(tap=("red",)).roll(2, "-", 2).answer(0)
    for moment in (blues_turn, race(), blues_turn):
        arrange(family, moment.state)
        shared.at(family.look().version)
        shared.ready()
        shared.page.wait_for_selector("#handover", state="hidden")
    assert shared.page.evaluate("hints") == [["blue", True]]


def test_a_hint_comes_again_on_request_and_after_a_long_pause(table, phone):
    mover = phone(table(race())[0])
    hint = mover.page.locator(HINT)
    catch_long_pauses(mover.page)
    for ask in (
        lambda: mover.tap(mover.page.locator("#room .prompt p")),
        lambda: mover.page.keyboard.press("?"),
        lambda: dither(mover.page),
    ):
        expect(hint).to_have_count(1)
        mover.page.keyboard.press("Escape")
        expect(hint).to_have_count(0)
        ask()
    expect(hint).to_have_attribute("data-step", "roll")


def test_a_child_who_counts_slowly_is_shown_the_bulb_and_then_how_it_is_done(table, phone):
    host, guest = table(race(tap=("red",)).roll(5, "+", 3))
    mover, waiter = phone(host), phone(guest)
    hurry(mover.page)
    catch_long_pauses(mover.page)
    expect(mover.page.locator(HINT)).to_have_attribute("data-step", "sum")
    mover.page.keyboard.press("Escape")
    dither(mover.page)
    expect(mover.page.locator("[data-hinted]")).to_have_id("help")
    mover.tap(mover.page.locator("#help"))
    expect(mover.page.locator("#dots i")).to_have_text([""] * 8)
    mover.open(mover.origin + host.link)
    expect(mover.page.locator("#dots i")).to_have_count(8)
    assert not waiter.at(host.look().version).has("#dots")
    mover.tap("answer:8")
    expect(waiter.page.locator("[data-piece=red]")).to_have_attribute("data-at", "8")


def test_a_tap_on_the_bubble_only_says_the_sum_again(table, phone):
    host, _guest = table(race(tap=("red",)).roll(5, "+", 3))
    mover = phone(host, script=WITH_VOICES % json.dumps([CZECH]))
    expect(mover.page.locator(HINT)).to_have_attribute("data-step", "sum")
    mover.tap(mover.page.locator("#room .prompt p"))
    mover.until("() => said.at(-1)?.includes('5 plus 3. Kolik to je?')")
    assert mover.page.locator(f"{HINT}, [data-hinted], #dots").count() == 0
