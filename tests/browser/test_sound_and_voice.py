"""Sound and reading aloud, heard through stand-ins for the loudspeaker and the voices."""

import json

import pytest
from playwright.sync_api import expect

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.hunt import hunt
from harness.hurry import catch_long_pauses
from harness.race import race

COUNT_TONES = """window.tones = 0;
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.tones += 1; start.call(this, at); };"""
WITH_VOICES = """window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => %s, speak: ({ text, volume }) => volume === 0 || said.push(text),
  cancel() {}, addEventListener() {} } });"""
SLOW_VOICE = """window.said = []; window.cut = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
const queue = [];
let timer;
const next = () => queue.length && (timer = setTimeout(() => {
  const done = queue.shift();
  said.push(done.text); next(); done.onend?.();
}, 300));
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => %s, get speaking() { return queue.length > 0; },
  speak: (utterance) => utterance.volume === 0 || (queue.push(utterance) === 1 && next()),
  cancel() { clearTimeout(timer); cut.push(...queue.splice(0).map(({ text }) => text)); },
  addEventListener() {} } });"""
CZECH = {"lang": "cs-CZ", "localService": True}


def in_the_menu(phone, switch=None):
    """A hint would be read again after a long pause, and what comes before the loudspeaker has
    started makes no sound."""
    catch_long_pauses(phone.page)
    phone.press("#menu-button")
    phone.until("() => !window.audio || audio.state === 'running'")
    if switch:
        was = phone.page.get_attribute(switch, "aria-pressed")
        phone.press(switch)
        assert phone.page.get_attribute(switch, "aria-pressed") != was
    phone.page.keyboard.press("Escape")


def test_a_move_sounds_on_one_phone_only_and_a_mute_lasts(table, phone):
    phones = red, _blue = [
        phone(device, audible=True, script=COUNT_TONES) for device in table(race(tap=("red",)))
    ]

    def heard_at(version):
        for each in phones:
            each.at(version)
            each.ready()
        return [each.page.evaluate("[tones > 0, tones = 0][0]") for each in phones]

    for each in phones:
        in_the_menu(each)
    version = red.look().version
    red.tap("roll")
    assert heard_at(version + 1) == [True, False]

    in_the_menu(red, "#sound-switch")
    red.page.reload()
    red.connected()
    while red.look().turn == "red":
        version = red.look().version
        red.tap(red.look().right_action)
        heard = heard_at(version + 1)
        assert heard == [False, red.look().turn == "blue"], "only the chime for blue's turn"


def test_bots_sound_on_the_first_players_device(lobby):
    red, blue = lobby("Máma", "Pepa")
    red.do("bot:easy")
    assert red.look().values("#calls", "data-voices") == ["red green"]
    assert blue.look().values("#calls", "data-voices") == ["blue"]


def test_the_sum_is_read_aloud(table, phone):
    red = phone(table(race(tap=("red",)))[0], script=WITH_VOICES % json.dumps([CZECH]))
    in_the_menu(red, "#voice-switch")
    assert red.page.evaluate("said") == ["Hoď kostkami!"]
    red.tap("roll")
    red.until("() => said.length >= 2")
    high, sign, low = red.look().dice
    word = "plus" if sign == "+" else "minus"
    assert red.page.evaluate("said[1]") == f"{high} {word} {low}. Kolik to je?"


def test_slovak_is_read_by_a_czech_voice_until_there_is_a_slovak_one(table, phone):
    voices = WITH_VOICES % f"window.voices ??= {json.dumps([CZECH])}"
    red = phone(table(race())[0], script=voices, language="sk")
    red.page.evaluate("() => { speechSynthesis.speak = (it) => said.push([it.lang, it.text]); }")
    red.page.click(".prompt")
    assert red.page.evaluate("said.at(-1)") == ["cs-CZ", "Hoď kockami!"]
    red.page.evaluate("voice => voices.push(voice)", CZECH | {"lang": "sk-SK"})
    red.page.click(".prompt")
    assert red.page.evaluate("said.at(-1)") == ["sk-SK", "Hoď kockami!"]


def test_a_peek_is_never_spoken(table, phone):
    device = table(hunt().lay(b1="green:trunk").awake())[0]
    red = phone(device, script=WITH_VOICES % json.dumps([CZECH]))
    in_the_menu(red, "#voice-switch")
    device.do("peek:b1")
    assert red.at(device.look().version).tiles == {"b1": "green:trunk"}
    red.ready()
    assert red.page.evaluate("said.slice(1)") == [
        "Máma kouká pod kartičku.",
        "Dobře si to zapamatuj!",
        "Tuhle kartičku vidíš jen ty.",
    ]


@pytest.mark.parametrize(
    "voices", [[], [CZECH | {"lang": "de-DE"}], [CZECH | {"localService": False}]]
)
def test_with_no_fitting_voice_the_switch_says_how_to_get_one(table, phone, voices):
    red = phone(table(race())[0], script=WITH_VOICES % json.dumps(voices))
    red.press("#menu-button")
    red.press("#voice-switch")
    expect(red.page.locator("#no-voice")).to_contain_text("iPhone")
    red.press("#voice-switch")
    expect(red.page.locator("#no-voice")).to_have_count(0)
    assert red.page.evaluate("said") == []


def test_what_happens_is_told_to_its_end_on_the_movers_phone_alone(table, phone):
    devices = table(race(tap=("red",)).roll(2, "-", 2))
    red, blue = [phone(device, script=SLOW_VOICE % json.dumps([CZECH])) for device in devices]
    for each in (red, blue):
        in_the_menu(each, "#voice-switch")
        each.until("() => !speechSynthesis.speaking")
        each.page.evaluate("said.length = cut.length = 0")
    devices[0].do("answer:0")
    red.until("() => said.length >= 2 && !speechSynthesis.speaking")
    blue.until("() => said.length >= 1")
    solved, stayed = red.page.evaluate("said")
    assert "0" in solved
    assert "Máma" in stayed
    assert red.page.evaluate("cut") == []
    assert not {solved, stayed} & set(blue.page.evaluate("said"))


@pytest.fixture
def with_a_tv(table, phone):
    """Red's device and phone, which reads aloud, and a TV with those voices."""

    def set_up(moment, voices):
        device = table(moment)[0]
        red = phone(device, audible=True, script=COUNT_TONES + WITH_VOICES % json.dumps([CZECH]))
        in_the_menu(red, "#voice-switch")
        tv = phone(
            device, path="/tv", audible=True, script=COUNT_TONES + WITH_VOICES % json.dumps(voices)
        )
        assert red.page.locator("#calls[data-loudspeaker]").count() == 0
        tv.press("#tv-sound")
        red.shows("#calls[data-loudspeaker]")
        tv.until("() => tones > 0")
        red.page.evaluate("said.length = tones = 0")
        return device, red, tv

    return set_up


def hears(phone, words):
    phone.until("words => said.some((line) => line.includes(words))", words)


def test_a_tv_speaks_for_the_table_and_a_mistake_stays_on_the_phone(with_a_tv):
    device, red, tv = with_a_tv(race(tap=("red",)), [CZECH])
    assert tv.page.evaluate("said") == ["Máma!", "Hoď kostkami!"]
    high, sign, low = device.do("roll").look().dice
    hears(tv, f"{high} {'plus' if sign == '+' else 'minus'} {low}. Kolik to je?")
    red.at(device.look().version)
    red.ready()
    assert red.page.evaluate("tones") == 0
    on_the_tv = tv.page.evaluate("said")

    device.do("answer:1" if device.look().right_action == "answer:0" else "answer:0")
    hears(red, "spočítáme to spolu")
    tv.at(device.look().version)
    tv.ready()
    assert tv.page.evaluate("said") == on_the_tv
    before = red.page.evaluate("said.slice(0, said.findIndex((line) => line.includes('spolu')))")
    assert not set(before) & set(on_the_tv)


def test_the_phone_speaks_again_as_soon_as_the_tv_has_gone(with_a_tv):
    device, red, tv = with_a_tv(race(tap=("red",)), [CZECH])
    tv.page.close()
    red.page.wait_for_selector("#calls:not([data-loudspeaker])", state="attached", timeout=5000)
    device.do("roll")
    hears(red, "Kolik to je?")
    assert red.page.evaluate("tones") > 0


def test_a_phone_that_cannot_hear_the_tv_says_so_and_speaks(with_a_tv):
    device, red, _tv = with_a_tv(race(tap=("red",)), [CZECH])
    in_the_menu(red, "#afar-switch")
    device.do("roll")
    hears(red, "Kolik to je?")


def test_a_tv_with_no_voice_takes_only_the_sounds(with_a_tv):
    device, red, _tv = with_a_tv(race(tap=("red",)), [])
    device.do("roll")
    hears(red, "Kolik to je?")
    assert red.page.evaluate("tones") == 0


def test_the_screen_is_kept_on_for_as_long_as_a_game_lasts(table, phone):
    wake_lock = """window.locks = 0; Object.defineProperty(navigator, "wakeLock", { value: {
      request: async () => (locks += 1,
        { release: async () => (locks -= 1), addEventListener() {} }) } });"""
    host = table(race())[0]
    red = phone(host, script=wake_lock)
    red.until("() => locks == 1")
    red.at(host.do("abandon").look().version)
    red.until("() => locks == 0")


def test_a_child_who_has_not_won_is_praised_and_told_when_to_help(house, phone):
    red, blue = house(games=2)
    arrange(red.do("age:blue:4", "start"), about_to_win())
    child = phone(blue, script=WITH_VOICES % json.dumps([CZECH]))
    for action, words in (
        (LAST_TAP, "Pepa je šikulka!"),
        ("stick", "Připrav si ruku"),
        ("stick", "Všichni táhněte!"),
    ):
        red.do(action)
        child.until("(words) => said.join().includes(words)", words)
