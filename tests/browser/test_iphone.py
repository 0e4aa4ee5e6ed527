"""What only an iPhone does, played by stand-ins in Chromium. None of it was seen on a real one.

Each test's docstring says where its stand-in's behaviour comes from.
"""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.arrange import arrange
from harness.race import race
from harness.waiting import until

# Playwright's own scripts count as user activation, so the stand-ins watch for real taps.
IN_A_TAP = """window.inATap = () =>
  Boolean(window.event?.isTrusted) && ["click", "touchend"].includes(window.event.type);"""
SPEECH = """window.said = [];
let restricted = true;
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => %s, cancel() {}, addEventListener() {},
  speak({ text, voice, volume }) {
    if (inATap()) restricted = false;
    if (!restricted && volume !== 0) said.push([voice.name, text]);
  } } });"""
WAKE_LOCK = """window.locks = []; window.refusals = 0;
let allowed = false;
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  allowed ||= inATap();
  if (!allowed) throw (refusals += 1, new DOMException("", "NotAllowedError"));
  const lock = Object.assign(new EventTarget(), { async release() {
    locks = locks.filter((held) => held !== lock);
    lock.dispatchEvent(new Event("release"));
  } });
  locks.push(lock);
  return lock;
} } });"""
ON_SILENT = """window.heard = 0;
navigator.audioSession = { type: "auto" };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  if (navigator.audioSession.type === "playback") heard += 1;
  start.call(this, at);
};"""
HOME_SCREEN = """navigator.standalone = true;
addEventListener("click", (event) => {
  window.stranded ||= Boolean(event.target.closest("a[download]")) && !event.defaultPrevented;
});"""
SHARE_SHEET = """window.shared = [];
navigator.canShare = ({ files }) => files.every((file) => file instanceof File);
navigator.share = async ({ files: [file] }) => {
  if (window.slowNetwork && !inATap()) throw new DOMException("", "NotAllowedError");
  shared.push([file.name, await file.text()]);
  if (window.closesTheSheet) throw new DOMException("", "AbortError");
};"""


def voice(uri, name, lang="en-US"):
    return {"voiceURI": uri, "name": name, "lang": lang, "localService": True}


ZUZANA = voice("com.apple.voice.compact.cs-CZ.Zuzana", "Zuzana", "cs-CZ")
ENGLISH = [
    voice("com.apple.speech.synthesis.voice.Albert", "Albert"),
    voice("com.apple.speech.synthesis.voice.BadNews", "Špatné zprávy"),
    voice("com.apple.speech.synthesis.voice.Hysterical", "Jester"),
    voice("com.apple.eloquence.en-US.Grandpa", "Grandpa"),
    voice("Good News", "Good News"),
    voice("Eddy (English (United States))", "Eddy (English (United States))"),
    voice("com.apple.voice.compact.en-US.Samantha", "Samantha"),
]


@pytest.fixture
def iphone(phone):
    def rig(device, *stand_ins, **options):
        return phone(device, script="\n".join([IN_A_TAP, *stand_ins]), **options)

    return rig


def from_the_menu(phone, selector):
    phone.tap(phone.page.locator(f"#menu {selector}").first)


def test_the_first_tap_lets_a_little_ones_prompts_be_spoken(lobby, iphone):
    """WebKit's SpeechSynthesis.cpp drops `speak()` on iOS until one call is made in a tap."""
    red, blue = lobby("Máma", "Pepa")
    red.do("age:red:5", "age:blue:5")
    child = iphone(blue, SPEECH % json.dumps([ZUZANA]))
    child.touch(1, 1)
    assert child.page.evaluate("said") == []
    red.do("start")
    if "roll" not in blue.look().actions:
        red.do("roll")
    child.until("() => said.length")


def test_no_joke_voice_reads_to_a_child(table, iphone):
    """The ids are those that Apple's devices list; Chrome on a Mac gives the name as the id."""
    red = iphone(table(race())[0], SPEECH % json.dumps(ENGLISH), language="en-US")
    from_the_menu(red, "#voice-switch")
    assert red.page.evaluate("said.map(([name]) => name)") == ["Samantha"]


def test_a_refused_wake_lock_is_asked_for_again_at_the_next_tap(lobby, iphone):
    """WebKit's WakeLock.cpp grants a page its first lock only after a tap."""
    red, blue = lobby("Máma", "Pepa")
    guest = iphone(blue, WAKE_LOCK)
    red.do("start")
    guest.until("() => refusals")
    guest.touch(1, 1)
    guest.until("() => locks.length == 1")

    guest.page.evaluate("locks[0].release()")
    guest.touch(1, 1)
    guest.until("() => locks.length == 1")
    red.do("abandon")
    guest.until("() => locks.length == 0")


def test_sound_that_shows_as_on_is_heard_on_silent(table, iphone):
    """iOS mutes Web Audio unless the page's audio session is `playback` (WebKit bug 237322)."""
    red = iphone(table(race())[0], ON_SILENT, audible=True)
    from_the_menu(red, "#sound-switch")
    assert red.page.evaluate("navigator.audioSession.type") == "auto", "the family's music plays on"
    from_the_menu(red, "#sound-switch")
    red.until("() => heard")


def kept_for(phone):
    return phone.page.evaluate("fetch('/preferences').then((answer) => answer.json())")


def a_week_later(phone):
    phone.page.evaluate("localStorage.clear()")
    # Every page sets this one anew.
    assert re.findall(r"(\w+)=", phone.page.evaluate("document.cookie")) == ["utc_offset"]
    phone.page.reload()
    phone.connected()
    phone.press("#menu-button")


def test_the_switches_outlast_a_week_away(table, iphone):
    """WebKit's tracking prevention then erases what scripts stored, but not a server's cookies."""
    red = iphone(table(race())[0], SPEECH % json.dumps([ZUZANA]))
    from_the_menu(red, "#sound-switch")
    from_the_menu(red, "#voice-switch")
    until(lambda: kept_for(red) == {"sound": "off", "voice": "on"}, "both are kept")
    a_week_later(red)
    expect(red.page.locator("#sound-switch")).to_have_attribute("aria-pressed", "false")
    expect(red.page.locator("#voice-switch")).to_have_attribute("aria-pressed", "true")


def test_a_switch_that_only_the_browser_knows_of_is_kept_too(table, iphone):
    red = iphone(table(race())[0], "localStorage.setItem('sound', 'off');")
    until(lambda: kept_for(red) == {"sound": "off"}, "it is kept")


@pytest.mark.parametrize("mishap", ["", "window.closesTheSheet = true;"])
def test_the_home_screen_app_saves_a_house_through_the_share_sheet(house, iphone, mishap):
    """A download there opens a preview with no way back (WebKit bug 236943)."""
    red = iphone(house(games=1)[0], HOME_SCREEN, SHARE_SHEET, mishap)
    from_the_menu(red, "a[download]")
    assert not red.page.evaluate("stranded")
    name, text = red.until("() => shared[0]")
    assert (name, json.loads(text)["name"]) == ("U-Nováků.json", "U Nováků")
    assert red.page.locator("#notice").text_content() == ""


def test_a_file_that_comes_too_late_for_its_tap_is_saved_by_the_next(house, iphone):
    """The share sheet opens only within a few seconds of a tap."""
    stand_ins = HOME_SCREEN, SHARE_SHEET, "window.slowNetwork = true;"
    red = iphone(house()[0], *stand_ins, language="en-US")
    from_the_menu(red, "a[download]")
    expect(red.page.locator("#notice")).to_contain_text("once more")
    from_the_menu(red, "a[download]")
    red.until("() => shared.length == 1")


def test_with_no_share_sheet_the_home_screen_app_says_where_to_save(house, iphone):
    """Plain HTTP has no share sheet."""
    red = iphone(house()[0], HOME_SCREEN, language="en-US")
    from_the_menu(red, "a[download]")
    assert not red.page.evaluate("stranded")
    expect(red.page.locator("#notice")).to_contain_text("Safari")


def test_the_parents_page_says_so_too(house, iphone):
    mother, _child = house()
    arrange(mother.do("game:raz-dva", "start"), race(tap=("red",)).roll(3, "+", 2).state)
    red = iphone(mother.do("answer:5"), HOME_SCREEN, language="en-US")
    red.page.goto(f"{red.page.url}/sums")
    red.press("a[download]")
    expect(red.page.locator("#notice")).to_be_in_viewport(ratio=1)
    expect(red.page.locator("#notice")).to_contain_text("Safari")


def test_a_browser_downloads_the_file_itself(house, iphone):
    red = iphone(house()[0], SHARE_SHEET)
    with red.page.expect_download():
        from_the_menu(red, "a[download]")
    assert red.page.evaluate("shared") == []
