"""A hint belongs to a player, and comes back to one who needs it."""

from playwright.sync_api import expect

from tests.support.arrange import arrange
from tests.support.hurry import catch_long_pauses, dither
from tests.support.race import race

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


def test_a_child_who_counts_slowly_is_told_the_answer_only_on_request(table, phone):
    mover = phone(table(race(tap=("red",)).roll(5, "+", 3))[0])
    hint = mover.page.locator(HINT)
    catch_long_pauses(mover.page)
    expect(hint).to_have_attribute("data-step", "sum")
    mover.page.keyboard.press("Escape")
    dither(mover.page)
    assert hint.count() == 0
    mover.page.keyboard.press("?")
    expect(hint).to_have_attribute("data-step", "sum")
