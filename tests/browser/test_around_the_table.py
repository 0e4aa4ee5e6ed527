"""Shared screens: a tablet that lies flat, a phone that is passed on, and the TV."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from harness.arrange import arrange
from harness.hunt import hunt, together
from harness.race import race
from tests.support.audit import Audit
from tests.support.layout import ON_ITS_SIDE, PHONES, TABLET, TV, faults, faults_at_every_size

# For each part: the screen's edge at which its mat lies, and the edge that its foot points to.
SIDES = """(selector) => [...document.querySelectorAll(selector)].map((part) => {
  const own = part.getBoundingClientRect();
  const { left, right, top, bottom } = [...document.querySelectorAll(".mat")]
    .map((mat) => mat.getBoundingClientRect())
    .find((mat) => mat.left <= own.left && own.right <= mat.right
      && mat.top <= own.top && own.bottom <= mat.bottom) ?? own;
  const gaps = { bottom: innerHeight - bottom, left, top, right: innerWidth - right };
  const names = Object.keys(gaps), turn = parseFloat(getComputedStyle(part).rotate) || 0;
  return [names.reduce((a, b) => (gaps[a] <= gaps[b] ? a : b)), names[(turn / 90 + 4) % 4]];
})"""
NEEDED = [".seat", ".prompt p", ".board"]


@pytest.fixture
def shared(lobby):
    def lay(moment, game="raz-dva", players=2):
        [host] = lobby("Máma", game=game)
        for name in ("Pepa", "Anička", "Děda")[: players - 1]:
            host.join(name)
        arrange(host.do("start"), moment.state)
        return host

    return lay


@pytest.mark.parametrize(
    ("game", "moment"),
    [
        (
            "raz-dva",
            race(green=5, yellow=9, tap=("red", "blue", "green", "yellow")).roll(6, "+", 6),
        ),
        ("ponozkozrouti", together(players=4).to_roll()),
    ],
)
def test_each_seat_has_an_edge_and_its_turn_is_played_there(
    shared, phone, node_tools, game, moment
):
    host = shared(moment, game, players=4)
    tablet, audit = phone(host, size=TABLET), Audit(node_tools)
    page, edges = tablet.page, ["bottom", "left", "top", "right"]
    assert page.evaluate(SIDES, ".seat") == [[edge, edge] for edge in edges]
    expect(page.locator(".mat:not(.on-turn) > svg:visible")).to_have_count(3)
    for colour, edge in zip(("red", "blue", "green", "yellow"), edges, strict=True):
        arrange(host, replace(moment.state, turn=colour))
        tablet.at(host.look().version)
        tablet.ready()
        page.keyboard.press("Escape")
        assert page.evaluate(SIDES, ".tray, .prompt") == [[edge, edge]] * 2
        assert faults(page, NEEDED) == []
    audit("flat", page)
    assert audit.faults == []


def test_a_flat_tablet_is_never_passed_on_and_one_tap_stands_it_up_for_good(shared, phone):
    tablet = phone(shared(race().roll(1, "-", 1).stay()), size=TABLET)
    page = tablet.page
    page.evaluate("""() => new MutationObserver(() => (window.passed ||= !handover.hidden))
      .observe(handover, { attributes: true })""")
    version = tablet.look().version
    tablet.tap("roll")
    tablet.at(version + 1)
    tablet.ready()
    assert not page.evaluate("window.passed")

    tablet.press("#flat-switch")
    page.reload()
    tablet.connected()
    assert {facing for _edge, facing in page.evaluate(SIDES, ".seat, .tray")} == {"bottom"}
    assert faults(page, NEEDED, may_cover=["#first-time"]) == []


def test_a_tablet_with_one_seat_is_not_turned(table, phone):
    page = phone(table(hunt())[0], size=TABLET).page
    assert {facing for _edge, facing in page.evaluate(SIDES, ".seat, .tray")} == {"bottom"}
    expect(page.locator("#flat-switch")).to_be_hidden()


def test_the_card_that_says_pass_it_on_takes_the_taps_of_a_child_who_keeps_tapping(shared, phone):
    host = shared(race(tap=("red",)).roll(2, "-", 2))
    child = phone(host, clock_stopped=True)
    page = child.page
    host.do("answer:0")
    child.shows("html[data-busy]")
    while page.locator("#handover").is_hidden():
        page.clock.run_for(200)
    for _tap in range(8):
        child.touch(*child.middle_of(child.button("roll")))
        page.clock.run_for(500)
    assert (child.sent, page.locator("#handover").is_visible()) == ([], True)

    page.clock.resume()
    version = child.look().version
    child.tap("roll")
    child.at(version + 1)


def test_the_buttons_of_the_tv_cover_no_lair_and_no_code(table, phone):
    host = table(hunt(players=4))[0]
    tv = phone(path=f"{host.link}/tv")
    tv.connected()
    needed = ["[data-lair]", ".seat", "#tv-back", "#tv-sound", "#latecomers .scan"]
    sizes = PHONES[1], ON_ITS_SIDE, TABLET, TV
    found = faults_at_every_size(tv.page, needed, sizes=sizes)
    assert not found, "\n".join(found)
