"""A sum of one's own, in the hand of a child who waits."""

import json

import pytest
from playwright.sync_api import expect

from harness.arrange import arrange
from harness.race import race
from harness.waiting import until
from tests.browser.test_sound_and_voice import CZECH, WITH_VOICES
from tests.support.audit import Audit
from tests.support.glimpse import glimpse
from tests.support.layout import faults_at_every_size

RED_WALKS_FAR = race(green=0, tap=("red",)).roll(6, "+", 4).state
_CARDS_TAKE_TAPS = """() => {
  const click = new MouseEvent("click", { bubbles: true, cancelable: true });
  let taken = false;
  addEventListener("click", (event) => {
    taken = !event.defaultPrevented;
    event.preventDefault();
  }, { once: true });
  document.querySelector("[data-meanwhile] .button").dispatchEvent(click);
  return taken;
}"""


@pytest.fixture
def waiting(lobby):
    """Anička has a sum, while her mother is at hers and Pepa is next."""
    family = lobby("Máma", "Pepa", "Anička")
    host = family[0].do("age:green:9", "option:sums:hundred:green", "start")
    arrange(host, RED_WALKS_FAR)
    host.do("help")
    return family


def card(phone, action: str):
    """Once it takes taps: a sum that has only just come takes none."""
    phone.until(_CARDS_TAKE_TAPS)
    return phone.page.locator(f'#meanwhile [value="{action}"]')


def fireflies(device) -> int:
    return len(device.look().values(".jar .lit", "class"))


def test_it_fits_every_screen_under_the_other_players_dice(waiting, phone, node_tools):
    page, audit = phone(waiting[2]).page, Audit(node_tools)
    audit("an open sum", page)
    assert audit.faults == []
    assert faults_at_every_size(page, ["#dice", ".own-question b", ".jar", ".board"]) == []


def test_it_is_read_aloud_and_again_at_a_tap(waiting, phone):
    voice = WITH_VOICES % json.dumps([CZECH]) + "localStorage.setItem('voice', 'on');"
    hers = phone(waiting[2], script=voice)
    first = hers.look().own_sum.question.partition("=")[0][:2]
    times_said = "(start) => said.filter((words) => words.startsWith(start)).length"
    words = f"Chyť světlušku! {first}"
    until(lambda: hers.page.evaluate(times_said, words) == 1, "the sum is read")
    hers.press(".own-question")
    assert hers.page.evaluate(times_said, words) == 2


def test_she_answers_while_a_pawn_hops_and_a_double_tap_counts_once(waiting, phone):
    host, _pepa, anička = waiting
    hers, asked = phone(anička, motion=True, clock_stopped=True), anička.look().own_sum
    hers.page.clock.run_for(1000)
    middle = hers.middle_of(card(hers, asked.right))
    host.do("answer:10")
    hers.shows("html[data-busy]")
    for _tap in range(2):
        hers.touch(*middle)
    hers.page.clock.resume()
    expect(hers.page.locator("#meanwhile .lit")).to_have_count(1)
    until(lambda: fireflies(anička), "her answer is stored")
    hers.at(host.look().version)
    assert (hers.sent, fireflies(anička)) == ([asked.right], 1)
    expect(hers.page.locator("#meanwhile .lit")).to_have_count(1)


def test_a_keyboard_keeps_its_place_while_others_move(waiting, phone):
    host, _pepa, anička = waiting
    hers, asked = phone(anička), anička.look().own_sum
    wrong = card(hers, asked.wrong)
    wrong.focus()
    hers.at(host.do("answer:0").look().version)
    expect(wrong).to_be_focused()
    hers.page.keyboard.press("Enter")
    expect(hers.page.locator(".own-question b")).to_have_text(asked.right.rpartition(":")[2])
    expect(hers.page.locator(".own-question")).to_be_focused()

    # The next turn's sum comes once she has had time to look at this one.
    until(lambda: not anička.look().own_sum, "her answer is stored")
    host.do("answer:10")
    following = anička.look().own_sum
    hers.page.wait_for_selector(f'[data-meanwhile][data-number="{following.number}"]')
    expect(hers.page.locator(".own-question")).to_be_focused()


def test_it_steps_back_for_a_brothers_big_moment(waiting, phone):
    host, _pepa, anička = waiting
    arrange(host, race(red=38, green=0, finish="all", tap=("red",)).roll(1, "+", 1).state)
    hers = phone(anička, motion=True)
    with glimpse(hers, "#meanwhile[data-hushed]"):
        host.do("answer:2")
    hers.page.wait_for_selector("#meanwhile:not([data-hushed]) [data-meanwhile]")
