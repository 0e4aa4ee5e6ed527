"""What must hold still while the room changes round it, and what must be seen to happen."""

from itertools import product

import pytest
from playwright.sync_api import expect

from app.games.protocol import COLOURS
from app.games.raz_dva.board import SWAMP
from app.games.raz_dva.layout import LAYOUTS
from harness.arrange import arrange
from harness.race import caught, race
from tests.support.keyboard import Keyboard

CHILD = ("red",)


@pytest.mark.parametrize("field", ["#join-name", "#name-blue"])
def test_my_half_typed_name_and_focus_stay_when_somebody_joins(device, lobby, phone, field):
    [host] = lobby("Máma")
    me = device().visit(host.link)
    if field == "#name-blue":
        me.join()
    mine = phone(me)
    page = mine.page
    mine.tap(page.locator(field))
    page.keyboard.type("Žof")
    device().visit(host.link).join("Pepa", colour="yellow")
    page.wait_for_selector("#place-yellow:not([data-free])")
    page.keyboard.type("ie")
    expect(page.locator(field)).to_have_value("Žofie")
    expect(page.locator(field)).to_be_focused()


def test_copy_link_works_on_plain_http(lobby, phone):
    [host] = lobby("Máma")
    page = phone(host)
    page.tap(page.page.locator("#room [data-copy]"))
    page.page.wait_for_selector("#notice:not(:empty)")
    page.page.evaluate("document.body.append(document.createElement('textarea'))")
    page.page.press("textarea", "ControlOrMeta+V")
    expect(page.page.locator("textarea")).to_have_value(page.origin + host.link)


def test_the_language_can_be_switched_and_the_socket_follows(device, lobby, phone):
    [host] = lobby("Máma")
    page = phone(host)
    page.tap(page.page.locator("#menu a[hreflang=en]"))
    page.page.wait_for_selector("html[lang=en]")
    device().visit(host.link).join()
    page.page.wait_for_selector("#place-blue:not([data-free])")
    assert "Let's play!" in page.look().text()


def test_the_live_region_stays_in_place_and_tells_each_event_once(table, phone):
    child, parent = table(race(tap=CHILD).roll(3, "+", 2))
    page = phone(parent, language="en")
    narrator = page.page.query_selector("[aria-live]")
    assert narrator.inner_text() == ""
    listener = Keyboard(page)
    page.at(child.do("answer:5").look().version)
    page.ready()
    told = listener.heard()
    assert any("Máma" in line for line in told)
    assert len(set(told)) == len(told)

    page.page.evaluate("dispatchEvent(new Event('online'))")
    page.at(child.do("abandon").look().version)
    assert narrator.evaluate("region => region.isConnected")
    page.ready()
    assert set(listener.heard()).isdisjoint(told)


def test_the_new_position_shows_only_after_the_pawn_has_hopped_there(table, phone):
    child, parent = table(race(tap=CHILD).roll(4, "+", 2))
    page = phone(parent, motion=True)
    page.page.evaluate("""() => {
      window.hoppedFrom = new Set();
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...how) {
        if (this.closest("#room .board"))
          hoppedFrom.add(document.querySelector("#room [data-piece=red]").dataset.at);
        return animate.apply(this, how);
      };
    }""")
    assert page.at(child.do("answer:6").look().version).pieces["red"] == "12"
    assert page.page.evaluate("hoppedFrom.has('0')")


def test_a_child_who_misses_twice_is_helped_to_the_answer(table, phone):
    child, _parent = table(race(tap=CHILD).roll(3, "-", 1))
    page = phone(child)
    version = page.look().version
    for tries, answer in enumerate([4, 3, 2], start=1):
        page.tap(f"answer:{answer}")
        screen = page.at(version + tries)
        page.ready()
        assert page.layout_faults() == []
    assert screen.pieces["red"] == "2"


def test_pawns_on_the_outermost_stones_stay_on_a_small_screen(table, phone):
    by_x = sorted(range(SWAMP.finish), key=lambda stone: LAYOUTS["box"].stones[stone].x)
    by_y = sorted(range(SWAMP.finish), key=lambda stone: LAYOUTS["box"].stones[stone].y)
    outermost = {*by_x[:2], *by_x[-2:], by_y[0], by_y[-1]}
    child, *_others = table(race(green=0, yellow=0))
    page, faults = phone(child), []
    for stone, crowd in product(sorted(outermost), range(1, len(COLOURS) + 1)):
        pawn = caught(stone) if SWAMP.entrance <= stone <= SWAMP.loop_end else stone
        places = dict.fromkeys(COLOURS, 14) | dict.fromkeys(COLOURS[:crowd], pawn)
        arrange(child, race(**places).state)
        page.at(child.look().version)
        faults += page.layout_faults()
    assert faults == []
