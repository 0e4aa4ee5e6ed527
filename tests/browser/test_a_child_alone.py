"""A child who cannot read plays a whole game with a robot, from the home page."""

import random

import pytest

from harness.hurry import catch_long_pauses, hurry
from harness.phone import Phone

MOST_TAPS = 1500
WATCH_THE_LINE = """() => {
  window.misses = 0;
  addEventListener("submit", () =>
    (window.movedFrom = document.getElementById("room").dataset.version), true);
  addEventListener("htmx:ws:before:message:incoming", ({ detail: { message } }) =>
    (misses += /"type":"missed"|id="notice"/.test(message.data)), true);
}"""
# It waits for the child's turn, or the end, and finds the middle of each thing to tap.
LOOK = """async (dithers) => {
  const page = document.documentElement, giveUp = Date.now() + 30000;
  const room = document.getElementById("room");
  const ready = () => !("busy" in page.dataset) && room.dataset.version !== window.movedFrom
    && room.matches("[data-mine], [data-status=finished]");
  while (!ready()) {
    if (Date.now() > giveUp) throw new Error("The child's turn does not come");
    await new Promise((later) => setTimeout(later, 200));
  }
  if (dithers) window.endPause?.();
  const middles = (selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }) && !part.disabled)
    .map((part) => part.getBoundingClientRect())
    .map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
  const { status, version } = room.dataset;
  const step = document.querySelector("#first-time:not([hidden]) > div")?.dataset.step;
  // A hand that points at the question only shows what is asked.
  const [hinted] = middles("[data-hinted]:not(#dice, #dice *)");
  const chosen = [...document.querySelectorAll("#room :checked")].map((input) => input.outerHTML);
  return { status, version, chosen, misses, step, hinted, glowing: middles("#room .glow") };
}"""


def begin_with_a_robot(child: Phone, game: str, age: int) -> None:
    child.press(f"#robot-{game} > summary")
    child.press(f"#robot-{game} .glow[name=age][value='{age}']")
    child.connected()


@pytest.mark.parametrize(("game", "age"), [("raz-dva", 7), ("ponozkozrouti", 4)])
def test_tapping_only_what_glows_or_is_pointed_at_ends_the_game(phone, game, age):
    child, unlogged_chance = phone(), random.Random(13)
    begin_with_a_robot(child, game, age)
    page = child.page
    hurry(page)
    catch_long_pauses(page)
    page.evaluate(WATCH_THE_LINE)
    followed, before = set(), None
    for _tap in range(MOST_TAPS):
        now = page.evaluate(LOOK, unlogged_chance.random() < 0.5)
        if before and before["hinted"]:
            followed.add(before["step"])
            assert now["misses"] == before["misses"], f"{before['step']} led to a miss"
            assert (now["version"], now["chosen"]) != (before["version"], before["chosen"]), before
        if now["status"] == "finished":
            break
        assert now["glowing"], child.look().html
        child.touch(*(now["hinted"] or unlogged_chance.choice(now["glowing"])))
        before = now
    assert now["status"] == "finished"
    assert len(followed) >= 2
