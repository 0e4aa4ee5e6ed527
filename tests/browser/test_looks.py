"""Every kind of screen, for somebody who enlarges the text or asks for less motion."""

from collections.abc import Iterator

import pytest

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.hunt import ROOM_RULES, hunt
from harness.phone import SMALL, Phone
from harness.race import race
from tests.support.layout import TABLET, at_each_size

DOUBLE_THE_TEXT = """() => {
  const root = document.documentElement;
  root.style.fontSize = "";
  root.style.fontSize = `${2 * parseFloat(getComputedStyle(root).fontSize)}px`;
}"""
OUT_OF_REACH = """() => {
  const faults = [], within = document.querySelector("dialog[open]") ?? document.body;
  if (document.scrollingElement.scrollWidth > document.documentElement.clientWidth)
    faults.push("the page scrolls sideways");
  for (const control of within.querySelectorAll("button:enabled, a.button, summary")) {
    if (!control.checkVisibility({ visibilityProperty: true })) continue;
    control.scrollIntoView({ block: "center" });
    const box = control.getBoundingClientRect(), name = control.cloneNode().outerHTML;
    if (!control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))
      faults.push(`covered: ${name}`);
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`off the screen: ${name}`);
  }
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    const text = texts.currentNode, frame = text.parentElement.closest(".button, .card, .seat, p");
    if (!frame?.checkVisibility() || text.parentElement.closest(".visually-hidden")) continue;
    range.selectNode(text);
    const words = range.getBoundingClientRect(), box = frame.getBoundingClientRect();
    const spills = words.left < Math.max(0, box.left) - 1
      || words.right > Math.min(innerWidth, box.right) + 1;
    if (words.width && spills) faults.push(`cut off: ${text.data}`);
  }
  return faults;
}"""
STILL = "() => document.getAnimations().every(({ playState }) => playState === 'finished')"
LASTING_MOTION = """() => document.getAnimations()
  .filter((animation) => animation.effect.getComputedTiming().activeDuration > 1)
  .map((animation) => animation.animationName ?? animation.transitionProperty)"""


@pytest.fixture
def tour(lobby, house, phone, stay):
    """Takes a phone through the screens, and names each as it is reached."""

    def screens() -> Iterator[tuple[str, Phone]]:
        host, *guests = lobby("Anička", "Maxmilián", "Babička", "Pepa")
        stay(*guests)
        held = phone(host)
        yield "lobby", held
        held.press("#menu-button")
        yield "menu", held

        def opened(device) -> Phone:
            held.take_over(device)
            held.ready()
            return held

        arrange(
            host.do("start"), race(tap=("red",), red=38, green=0, yellow=0).roll(4, "+", 3).state
        )
        yield "sum", opened(host)
        yield "winner", opened(host.do("answer:7"))

        host, *guests = house(games=11, players=4)
        stay(*guests)
        yield "house", opened(host)
        turn = hunt(*ROOM_RULES, players=4, blue="c1").to_roll()
        arrange(host.do("start"), turn.state)
        yield "die", opened(host)
        arrange(host, turn.roll("violet").creep("b1", wakes=True).state)
        opened(host).choose("steal")
        held.ready()
        yield "theft", held
        arrange(host, about_to_win(players=4))
        yield "door", opened(host.do(LAST_TAP, "stick", "stick"))
        yield "rule", opened(host.do("door"))

        held.page.goto(held.origin)
        yield "home", held

    return screens()


def test_every_screen_keeps_still_and_holds_with_the_text_doubled(tour):
    faults = []
    for name, phone in tour:
        faults += [(name, "moves", motion) for motion in phone.page.evaluate(LASTING_MOTION)]
        phone.page.evaluate("document.fonts.ready")
        for width, _height in at_each_size(phone.page, [TABLET, SMALL]):
            phone.page.evaluate(DOUBLE_THE_TEXT)
            phone.until(STILL)
            faults += [(name, width, fault) for fault in phone.page.evaluate(OUT_OF_REACH)]
    assert faults == []
