"""Playing with the house: a room across the screen, things that move, and whoever answers."""

import pytest
from playwright.sync_api import expect

from app.houses.keepsakes.belongings import Keepsake
from harness.arrange import arrange
from harness.race import LAST_ANSWER, about_to_finish
from harness.screen import Screen
from harness.waiting import until
from tests.support.keepsakes import give
from tests.support.layout import faults_at_every_size

TEDDY = "#thing-2-teddy"
NOTE_ANSWERS = """() => {
  window.answers = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...how) {
    if (this.dataset.toy) answers.push((this.querySelector("use") ?? this).getAttribute("href"));
    return animate.apply(this, how);
  };
}"""


@pytest.fixture
def family(house):
    """Two rooms are open, and Pepa has a teddy in his chest."""
    red, blue = house(6)
    give(red, 2, Keepsake("teddy", "red"))
    return red, blue


def stored_place(device) -> list[str]:
    screen = Screen(device.get("inside?part&room=rainbow").text)
    return [*screen.values(TEDDY, "x"), *screen.values(TEDDY, "y")]


def test_a_child_takes_her_teddy_out_and_moves_it_by_finger_and_by_keys(family, phone):
    red, blue = family
    child = phone(blue)
    page = child.page
    child.tap(page.locator("#revisit-1"))
    child.tap(page.locator("#spare-2-teddy-red"))
    teddy = page.locator(f"{TEDDY} [data-move]")
    teddy.wait_for()

    (x, y), finger = child.middle_of(teddy), child.context.new_cdp_session(page)
    for touch, points in (
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x + 72, "y": y - 40}]),
        ("touchMove", [{"x": x + 144, "y": y - 99}]),
        ("touchEnd", []),
    ):
        finger.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": points})
    until(lambda: stored_place(red) == ["41%", "26%"], "the drag is stored")

    teddy.focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    until(lambda: stored_place(red) == ["33%", "30%"], "the steps are stored")
    expect(teddy).to_be_focused()

    faults = faults_at_every_size(page, [".poster", ".interior"], may_cover=["#leave-the-room"])
    assert [fault for fault in faults if "the page scrolls" not in fault] == []
    red.do("start")
    expect(page.locator("#playroom")).to_be_hidden()
    assert child.loads == 1


def test_monsters_and_creatures_answer_a_touch_or_a_key(family, phone):
    red, _blue = family
    child = phone(red)
    page = child.page
    page.evaluate(NOTE_ANSWERS)
    child.tap(page.locator(".guard").first)
    child.tap(page.locator("#revisit-1"))
    child.tap(page.locator("#room-after"))
    sleeper = page.locator("#scene-smelly [data-toy=monster]")
    sleeper.press("Enter")
    expect(sleeper.locator("use")).to_have_attribute("href", "#monster-teal-asleep")

    red.do("game:raz-dva")
    expect(page.locator("#playroom")).to_be_hidden()
    arrange(red.do("start"), about_to_finish())
    child.at(red.do(LAST_ANSWER).look().version)
    child.tap(page.locator("[data-toy=creature]"))
    until(lambda: len(page.evaluate("answers")) == 3, "all have answered")
    pink, teal, duck = page.evaluate("answers")
    assert (pink, teal) == ("#monster-pink-awake", "#monster-teal-awake")
    assert (duck.endswith("/duck.svg"), child.sent) == (True, [])
