"""A pupil's tablet in an untidy class: it gets to the right place with nobody's help."""

import json

import pytest
from playwright.sync_api import expect

from harness.phone import HOST
from tests.support.audit import Audit
from tests.support.classroom import NAMES, Classroom

LYING, UPRIGHT = (1024, 700), (768, 960)
NO_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(address) { super(address.replace("/ws?", "/blocked?")); }
};"""
WITH_A_VOICE = """localStorage.voice = "on"; window.said = []; window.speaking = false;
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => %s, addEventListener() {}, cancel() { speaking = false; },
  speak({ text, volume }) { if (volume !== 0) speaking = said.push(text) > 0; } } });"""
CZECH = json.dumps([{"lang": "cs-CZ", "localService": True}])
SLEEP = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
PLACES = "all => all.map((one) => JSON.stringify(one.getBoundingClientRect()))"


@pytest.fixture
def class_(device):
    return Classroom(device, NAMES)


@pytest.fixture
def tablet(phone, class_):
    def new(script="", **options):
        return phone(path=class_.entrance, script=script, size=LYING, **options)

    return new


def name(tablet, pupil):
    return tablet.page.locator(f"#names button:has(b:text-is('{pupil}'))")


def come(tablet, pupil):
    tablet.tap(name(tablet, pupil))
    tablet.page.wait_for_selector(f":is([data-mine], .seat) b:text-is('{pupil}')")


def test_forty_fit_a_tablet_and_none_moves_under_a_finger(class_, tablet):
    child = tablet()
    page, names = child.page, child.page.locator("#names button")
    for width, height in (UPRIGHT, LYING):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("document.fonts.ready")
        assert child.layout_faults() == []
        assert min(names.last.bounding_box()[side] for side in ("width", "height")) > 80
    before = names.evaluate_all(PLACES)
    class_.tablet("Adam")
    expect(name(child, "Adam")).to_be_disabled()
    assert names.evaluate_all(PLACES) == before

    child.ready()
    page.mouse.move(*child.middle_of(name(child, "Ema")))
    page.mouse.down()
    class_.tablet("Bára")
    expect(name(child, "Bára")).to_be_disabled()
    page.mouse.up()
    page.wait_for_selector("[data-mine]")
    assert class_.marked("come") == ["Adam", "Bára", "Ema"]


def test_two_names_at_once_are_one_and_a_wrong_one_is_taken_back(class_, tablet, node_tools):
    child, audit = tablet(), Audit(node_tools)
    page = child.page
    audit("the list", page)
    child.ready()
    page.eval_on_selector_all("#names button", "([one, other]) => { one.click(); other.click(); }")
    page.wait_for_selector("[data-mine]")
    assert class_.marked("come") == ["Adam"]
    audit("waiting", page)
    child.tap(page.get_by_role("button", name="To nejsem já"))
    come(child, "Ema")
    page.goto(f"{child.origin}{class_.entrance}?pupil={class_.ids['Filip']}")
    audit("a card", page)
    come(child, "Filip")
    assert class_.marked("come") == ["Ema", "Filip"]
    assert page.url == child.origin + class_.entrance
    class_.do("deal:2")
    child.connected()
    audit("a table", page)
    child.press("#menu-button")
    audit("its menu", page)
    class_.do("pause")
    page.wait_for_selector("[data-paused]")
    assert not page.is_visible("#menu")
    audit("a pause", page)
    assert audit.faults == []


@pytest.mark.parametrize("script", ["", NO_SOCKETS], ids=["socket", "polling"])
def test_a_tablet_follows_whatever_the_teacher_does(class_, tablet, script):
    child = tablet(script)
    page, child.may_lose_connection = child.page, True
    come(child, "Ema")
    class_.do("deal:2")
    page.wait_for_selector("#room")
    first = page.url
    class_.do("pause")
    page.wait_for_selector("[data-paused]")
    class_.do("resume")
    page.wait_for_selector("[data-paused]", state="detached")
    class_.do("deal:3")
    page.wait_for_selector(f"#line:not([data-here='{first.removeprefix(child.origin)}'])")
    class_.do(f"undo:{class_.ids['Ema']}")
    come(child, "Filip")
    page.wait_for_selector("#room")
    class_.do("stop")
    page.wait_for_selector("#door[data-step=goodbye]")
    # That is how a poll learns that its table is closed.
    child.errors = [e for e in child.errors if "status of 404" not in e and "of 410" not in e]


def test_a_pause_silences_the_voice_and_the_hint_until_it_is_over(class_, tablet):
    child = tablet(WITH_A_VOICE % CZECH)
    page = child.page
    come(child, "Ema")
    child.until("() => said.some((line) => /^Ema.\\s+Chvilku počkej/.test(line))")
    child.tap(page.locator("#one-more"))
    come(child, "Filip")
    class_.do("deal:2")
    child.connected()
    child.tap("roll")
    page.wait_for_selector("#handover .pupil-badge[aria-label='Mrkev']", state="attached")
    page.wait_for_selector("[data-hinted]")
    assert page.evaluate("speaking")
    class_.do("pause")
    page.wait_for_selector("[data-paused]")
    child.until("() => !speaking && document.getElementById('first-time').hidden")
    page.evaluate("said = []; document.querySelector('#room .prompt').click()")
    assert page.evaluate("said") == []
    class_.do("resume")
    child.until("() => said.some((line) => line.endsWith('nejvíc, začíná.'))")


def test_a_waiting_tablet_outlasts_a_lost_network_and_a_sleep(class_, tablet):
    child = tablet()
    page, child.may_lose_connection = child.page, True
    child.context.set_offline(True)
    child.tap(name(child, "Ema"))
    page.wait_for_selector("#notice:has-text('spojení')")
    child.context.set_offline(False)
    come(child, "Ema")
    page.evaluate(SLEEP, True)
    class_.do("deal:2")
    assert not page.query_selector("#room, [data-onward]")
    page.evaluate(SLEEP, False)
    page.wait_for_selector("#room")


def test_without_scripts_a_tablet_still_gets_to_its_table(class_, chromium, server, stack):
    context = stack.enter_context(chromium.new_context(java_script_enabled=False))
    page = context.new_page()
    page.goto(f"http://{HOST}:{server.port}{class_.entrance}")
    page.click("#names button:has-text('Ema')")
    page.wait_for_selector("[data-mine]")
    class_.do("deal:2")
    page.wait_for_selector("#room #roll")
