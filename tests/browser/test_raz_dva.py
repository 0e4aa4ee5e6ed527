"""The swamp and its tray, at every size and every step of a turn."""

import json
import re

import pytest
from playwright.sync_api import expect

from app.games.protocol import COLOURS
from harness.arrange import arrange
from harness.house import house_after
from harness.hurry import hurry
from harness.race import caught, opening, race
from tests.support.audit import Audit
from tests.support.layout import SIZES, TABLET, faults_at_every_size

CHILD = ("red",)
LONG_NAMES = [f"{name} z Horní Dolní Lhoty"[:24] for name in ("Maxmilián", "Žofie", "Děda", "Eva")]
ALWAYS = (".seat", ".board", "[data-piece]")
# The screen reader's stones lie over the pawns, and have no look.
UNSEEN = ("#stones",)
# The smallest trays of each shape.
TIGHTEST = ((320, 568), (360, 640), (568, 320), TABLET)
NOTE_WHAT_IS_ADDED = """() => {
  window.added = [];
  const note = ({ addedNodes }) => added.push(...[...addedNodes].map((node) => node.outerHTML));
  new MutationObserver((changes) => changes.forEach(note))
    .observe(document.querySelector(".pawns"), { childList: true });
}"""


def steps(seats):
    others = dict(zip(seats[1:], (caught(27), 38, 14), strict=False))
    start, first_rolls = race(tap=CHILD, **others), opening(*seats)
    hardest, on_even = start.roll(6, "+", 6), start.roll(2, "-", 1).answer(1)
    for number in range(len(seats) - 1):
        first_rolls = first_rolls.roll(number + 1)
    return {
        "the first roll": (opening(*seats), "#roll"),
        "who starts": (first_rolls, ".seat .token"),
        "rolling": (start, ".lead"),
        "a sum": (hardest, "[data-die], #help"),
        "dots": (hardest.answer(0), "#dots i"),
        "the worked answer": (hardest.answer(0).answer(0), "#dots i, #dice b"),
        "an even stone": (on_even, ".throw > svg"),
        "even or odd": (on_even.roll(5), "[data-die], #help"),
        "pairs": (on_even.roll(5).answer("even").answer("even"), "#dots i"),
        "a number stone": (start.roll(1, "+", 1).answer(2), ".throw > svg"),
        "waiting": (hardest.answer(12), "[data-die]"),
    }


def steps_of_the_levels():
    start = race(tap=CHILD, red=12)
    thrown = start.at(hands="on").roll(6, "+", 5)
    return {
        "twelve dots": (start.asked("12=?"), ".counters i, .pips"),
        "the longest sum": (start.asked("9+9-9=?"), "#dice > *"),
        "two ten frames": (start.asked("9+9-9=?").miss(), "#dots i, #dice > *"),
        "a number line": (start.asked("14-?=2").miss().miss(), "#dots text, #dice > *"),
        "laying": (thrown, "[data-die], #dice b"),
        "hopping": (thrown.do("lay:6").answer(11).do("hop"), "#hop i, #dice > *"),
    }


def put(child, device, moment):
    arrange(device, moment.state)
    child.at(device.look().version)
    child.ready()


@pytest.mark.parametrize("players", [2, 4])
def test_every_step_of_a_turn_fits_every_screen(lobby, phone, stay, players):
    host, *guests = lobby(*LONG_NAMES[:players])
    child, found = phone(host.do("start")), []
    stay(*guests)
    hurry(child.page)
    more = steps_of_the_levels() if players == 2 else {}
    for step, (moment, needed) in (steps(COLOURS[:players]) | more).items():
        put(child, host, moment)
        sizes = TIGHTEST if step in more else SIZES
        faults = faults_at_every_size(child.page, [*ALWAYS, needed], may_cover=UNSEEN, sizes=sizes)
        found += [f"{step}, {fault}" for fault in faults]
    assert not found, "\n".join(found)


def test_a_hint_points_at_the_question_and_only_the_worked_answer_glows_alone(table, phone):
    start = race(tap=CHILD)
    asked = start.roll(4, "+", 3)
    host, _guest = table(start)
    child = phone(host)
    hurry(child.page)
    for step, moment in {
        "sum": asked,
        "parity": start.roll(2, "-", 1).answer(1).roll(3),
        "gap": start.asked("2+?=9"),
        "cards": start.asked("7=?"),
        "lay": start.at(hands="on").roll(2, "-", 5),
    }.items():
        put(child, host, moment)
        expect(child.page.locator("#first-time > div")).to_have_attribute("data-step", step)
        expect(child.page.locator("#dice[data-hinted], #dice [data-hinted]")).to_have_count(1)
    put(child, host, asked.answer(1).answer(2))
    expect(child.page.locator("#room .glow")).to_have_text(["7"])


def test_a_little_one_counts_dots_by_touch_and_no_quick_hop_is_lost(table, phone):
    host, _guest = table(race(tap=CHILD).asked("3=?").at("growing", hands="on"))
    child = phone(host)
    dots = child.page.locator(".counters i")
    for dot in (2, 0, 2):
        child.tap(dots.nth(dot))
    expect(dots).to_have_text(["2", "", "1"])
    child.tap("answer:3")
    stone = child.page.locator(".next-stone circle").first
    stone.wait_for()
    place = child.middle_of(stone)
    for _hop in range(3):
        child.touch(*place)
    expect(child.page.locator("[data-piece=red]")).to_have_attribute("data-at", "3")
    assert child.sent == ["answer:3", "hop", "hop", "hop"]


def test_a_screen_reader_goes_through_the_stones_and_finds_who_stands_there(table, phone):
    host, _guest = table(race(red=11, blue=caught(30), tap=CHILD).roll(2, "+", 1))
    child = phone(host, language="en")
    stones = child.page.get_by_role("group", name="The stones of the swamp").get_by_role("img")
    expect(stones).to_have_count(40)
    expect(stones.nth(6)).to_have_accessible_name("stone 6, a shortcut to stone 12")
    expect(stones.nth(11)).to_have_accessible_name("stone 11, 3 forward or back, Máma")
    child.tap("answer:3")
    expect(stones.nth(14)).to_have_accessible_name("stone 14, Máma")
    expect(stones).to_have_count(40)


def test_a_pair_is_picked_on_the_board_or_by_the_keyboard_and_fits_every_screen(
    table, phone, node_tools
):
    rolled = race(red=3, tap=CHILD).on(dice="pick").roll(1, 6, 3, "+")
    host, _guest = table(rolled)
    child = phone(host)
    hurry(child.page)
    needed = [".seat", ".board", "[data-die]", "#ways svg"]
    assert faults_at_every_size(child.page, needed, may_cover=UNSEEN) == []
    child.page.set_viewport_size({"width": 360, "height": 640})
    audit = Audit(node_tools)
    audit("picking", child.page)
    assert audit.faults == []
    child.ready()
    child.touch(*child.middle_of(child.page.locator(".ways [data-mark='1'] circle").first))
    expect(child.page.locator("[data-question]")).to_have_attribute("data-question", "6+1=?")
    expect(child.page.locator(".ways")).to_have_count(0)
    put(child, host, rolled)
    expect(child.page.locator("#dice")).to_be_focused()
    for key in ("Tab", "Enter"):
        child.page.keyboard.press(key)
    expect(child.page.locator("[data-question]")).to_have_attribute("data-question", "3+1=?")
    assert child.sent == ["pick:6:1", "pick:3:1"]


@pytest.mark.parametrize(
    ("swamp", "traveller", "ends_on"), [("autumn", "#toadstool", "4"), ("night", "#owl", "10")]
)
def test_a_new_swamp_shows_its_stone_and_the_stone_is_seen_to_act(
    device, phone, swamp, traveller, ends_on
):
    races = [game | {"game": "raz-dva"} for game in house_after(8)["chronicle"]]
    file = house_after(0) | {"chronicle": races, "campaigns": {"raz-dva": {"creatures": 8}}}
    host = device()
    host.upload(json.dumps(file).encode())
    host.join("Máma")
    device().visit(host.link).join("Pepa")
    child = phone(host.do("game:raz-dva", f"option:swamp:{swamp}", "start"))
    expect(child.page.locator("#first-time > div")).to_have_attribute("data-step", swamp)
    scenery = re.compile(f"sealed/{swamp}/scenery.svg")
    expect(child.page.locator(".ground")).to_have_css("background-image", scenery)
    hurry(child.page)
    put(child, host, race(red=2, blue=10, tap=CHILD).on(swamp).roll(2, "-", 1))
    child.page.evaluate(NOTE_WHAT_IS_ADDED)
    child.tap("answer:1")
    expect(child.page.locator("[data-piece=red]")).to_have_attribute("data-at", ends_on)
    assert traveller in child.page.evaluate("added.join()")
