"""A new family: how few taps it needs, how few controls it meets, and what it hears."""

import json

import pytest
from playwright.sync_api import expect

from harness.phone import Phone
from tests.support.audit import Audit
from tests.support.keyboard import Keyboard

AGES = {"red": 18, "blue": 4, "green": 8}
# In release 0.1.0, for a mother and two children with ages and a house of their own: build it (1),
# her age (1), a figure and an age for each child (4), start (1) and roll (1). Raz dva had to be
# brought out (1), and for phones of their own the invitation had to be opened and shut (2).
TAPS_IN_THE_RELEASE = {
    ("raz-dva", "one phone"): 9,
    ("raz-dva", "three phones"): 11,
    ("ponozkozrouti", "one phone"): 8,
    ("ponozkozrouti", "three phones"): 10,
}
CONTROLS = """(within) => [...document.querySelector(within)
  .querySelectorAll("button, a, summary, input:not([type=hidden])")]
  .filter((part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest("[inert]"))
  .map((part) => part.id || part.value || part.innerText)"""
BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)]
  .filter((part) => part.checkVisibility()).flatMap((part) => {
    const text = document.createTreeWalker(part, NodeFilter.SHOW_TEXT).nextNode();
    const broken = [...text.data.matchAll(/[^ -]+/g)].filter(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1;
    });
    return part.scrollWidth > part.clientWidth + 1 ? [text.data] : broken.map(([word]) => word);
  })"""
WITH_A_VOICE = f"""window.said = [];
window.SpeechSynthesisUtterance = function (text) {{ this.text = text; }};
Object.defineProperty(window, "speechSynthesis", {{ value: {{
  getVoices: () => {json.dumps([{"lang": "cs-CZ", "localService": True}])},
  speak: ({{ text, volume }}) => volume === 0 || said.push(text),
  cancel() {{}}, addEventListener() {{}} }} }});"""


def controls(phone: Phone, within: str = "body") -> list[str]:
    return phone.page.evaluate(CONTROLS, within)


def test_a_new_house_never_shows_more_than_twelve_controls(device, phone, node_tools):
    host, audit = device().open_house("", ""), Audit(node_tools)
    mother, counts = phone(host), []
    for step, shown in [
        (lambda: None, ".how-old"),
        (lambda: host.do("age:red:18"), "#beckoning"),
        (lambda: host.join(colour="blue"), ".how-old"),
        (lambda: host.do("age:blue:4"), "#start.glow"),
        (lambda: host.do("bot:easy", "bot:easy"), "#bench"),
        (lambda: host.do("remove:blue", "game:raz-dva"), ".wildlife"),
    ]:
        step()
        mother.page.wait_for_selector(shown)
        counts.append(len(controls(mother)))
        if len(counts) <= 2:
            audit(shown, mother.page)
    assert max(counts) <= 12, counts
    expect(mother.page.locator("#start")).to_contain_text("Raz dva")
    assert audit.faults == []


@pytest.mark.parametrize("game", ["raz-dva", "ponozkozrouti"])
def test_the_drawer_fits_the_smallest_phone_and_the_menu_in_play_has_eight_controls(
    house, phone, game
):
    host, *_family = house(games=7, players=4)
    mother = phone(host.do(f"game:{game}", "age:blue:4", "age:green:8"), size=(320, 568))
    mother.press("#parents > summary")
    mother.page.evaluate("document.fonts.ready")
    drawer = mother.page.locator("#parents > .sheet-body")
    assert drawer.evaluate("sheet => sheet.scrollHeight - sheet.clientHeight") == 0
    assert {"easier-blue", "harder-green"} <= set(controls(mother, "#parents"))

    mother.tap("start")
    mother.page.wait_for_selector("#room[data-status=playing]")
    mother.reach(mother.page.locator("#sound-switch"))
    assert len(controls(mother, "#menu")) <= 8


@pytest.mark.parametrize(("game", "phones"), TAPS_IN_THE_RELEASE)
def test_following_the_glow_gives_everybody_an_age_on_the_way_to_the_roll(phone, game, phones):
    mother, taps = phone(), []

    def tap(held: Phone, selector: str) -> None:
        expect(held.page.locator(selector)).to_be_in_viewport(ratio=1)
        held.press(selector)
        taps.append(selector)

    def answer(held: Phone, colour: str) -> None:
        held.page.wait_for_selector(f".how-old[data-colour={colour}]")
        assert held.page.locator(".glow:not(.age):visible").count() == 0
        tap(held, f'.how-old .glow[value="age:{colour}:{AGES[colour]}"]')
        held.page.wait_for_selector(".how-old", state="detached")

    tap(mother, f".glow[name=game][value={game}]")
    mother.connected()
    answer(mother, "red")
    expect(mother.page.locator("#beckoning .scan")).to_be_in_viewport(ratio=1)
    for colour in ("blue", "green"):
        child = mother
        if phones == "three phones":
            child = phone(path=mother.page.url.removeprefix(mother.origin))
            child.connected()
        tap(child, f"#join-{colour}")
        answer(child, colour)
    expect(mother.page.locator("#places .years:not(.unknown)")).to_have_count(3)
    tap(mother, "#start.glow")
    mother.page.wait_for_selector("#room[data-status=playing][data-stickers]")

    # Three of the four ways are shorter than in the release, and none is longer.
    with_the_roll = len(taps) + 1
    assert with_the_roll == 8 <= TAPS_IN_THE_RELEASE[game, phones]


def test_the_lobby_is_read_aloud_and_a_keyboard_follows_its_questions(device, phone):
    host = device().open_house("", "")
    child = phone(path=host.link, script=WITH_A_VOICE)
    child.connected()
    keys = Keyboard(child)
    for control, then in [("#join-blue", ".how-old"), ('#asking [value="age:blue:4"]', ".waiting")]:
        keys.tab_to(control)
        child.ready()
        keys.press("Enter")
        child.page.wait_for_selector(then)
        child.ready()
        keys.check_focus()
    child.until("said.length === 3")
    assert child.page.evaluate("said")[:2] == [
        "Jsi tu poprvé? Vyber si volnou figurku!",
        "Zvonek: Kolik ti je let?",
    ]


def test_a_guest_who_is_still_typing_is_told_and_has_a_seat_in_the_next_game(lobby, device, phone):
    host, _child = lobby("Máma", "Pepa")
    guest = phone(device().visit(host.link))
    guest.page.fill("#join-name", "Babička")
    host.do("start")
    expect(guest.page.locator("#next-game h2")).to_contain_text("Hra už začala")
    expect(guest.page.locator("#next-name")).to_have_value("Babička")
    guest.tap(guest.page.locator("#next-game .glow"))
    expect(guest.page.locator("[data-note=next]")).to_contain_text("V příští hře")
    host.do("abandon")
    expect(guest.page.locator("#place-green[data-mine]")).to_contain_text("Babička")


def test_long_names_are_shown_in_whole_words(house, device, phone):
    host, *_family = house(games=1, players=4)
    names = ["Maxmiliána Malá", "Bartoloměj", "Prababička", "Anna-Marie"]
    for colour, name in zip(("red", "blue", "green", "yellow"), names, strict=True):
        host.post("name", colour=colour, name=name)
    held, faults = phone(device().visit(host.link), size=(320, 568)), []
    for page, size in (("", (320, 568)), ("/tv", (1920, 1080))):
        held.open(held.origin + host.link + page)
        held.page.set_viewport_size({"width": size[0], "height": size[1]})
        held.page.evaluate("document.fonts.ready")
        assert held.page.locator(".place .name").all_text_contents() == names
        faults += held.page.evaluate(BROKEN_WORDS, ".name")
    assert faults == []


@pytest.mark.parametrize("engine", ["webkit"])
def test_webkit_shows_the_cakes_numbers_in_a_drawer_that_was_shut(lobby, window):
    [host] = lobby("Máma")
    size = window(host).run("""
      for (const id of ["parents", "helps-red"]) document.getElementById(id).open = true;
      return parseFloat(getComputedStyle(document.querySelector("#helps-red .age")).fontSize)""")
    assert size >= 20
