"""Whatever moves without end is left to the compositor: a page that waits does no layout."""

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.hunt import ROOM_RULES, hunt
from harness.hurry import hurry
from harness.phone import Phone
from harness.race import race

WATCHED_MS = 200
TRIES = 10
LEAVE_THE_ENDLESS = """() => {
  const endless = [];
  for (const animation of document.getAnimations()) {
    const { endTime, delay } = animation.effect.getComputedTiming();
    if (endTime < Infinity) animation.finish();
    else endless.push(animation.animationName);
    if (endTime === Infinity && animation.currentTime < delay) animation.currentTime = delay;
  }
  return endless;
}"""


class Watch:
    """Notes each screen on which a phone goes on with layouts."""

    def __init__(self, phone: Phone) -> None:
        self.phone = phone
        self.restless: dict[str, object] = {}
        self.moved: set[str] = set()
        self._tools = phone.context.new_cdp_session(phone.page)
        self._tools.send("Performance.enable")
        hurry(phone.page)

    def __call__(self, screen: str, device) -> None:
        self.phone.at(device.look().version)
        self.phone.ready()
        # What comes with a screen ends soon, so one quiet stretch is proof enough.
        for _ in range(TRIES):
            endless = self.phone.page.evaluate(LEAVE_THE_ENDLESS)
            self.phone.page.wait_for_timeout(WATCHED_MS / 2)
            before = self._layouts()
            self.phone.page.wait_for_timeout(WATCHED_MS)
            if not (layouts := self._layouts() - before):
                break
        self.moved.update(endless)
        if layouts:
            self.restless[screen] = layouts, endless

    def _layouts(self) -> int:
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "LayoutCount")


def test_a_race_and_its_lobby(lobby, phone):
    (host,) = lobby("Máma")
    watch = Watch(phone(host, motion=True, painted=True))
    watch("a lobby with room for more", host)
    watch("a lobby that can start", host.do("bot:easy", "remove:blue"))
    host.join("Pepa")
    host.do("start")
    start = race(tap=("red",))
    for screen, moment in {
        "to roll": start,
        "to answer": start.roll(5, "+", 3),
        "even or odd": start.roll(2, "-", 1).answer(1).roll(5),
        "about to win": race(red=38, tap=("red",)).roll(1, "+", 1),
    }.items():
        arrange(host, moment.state)
        watch(screen, host)
    watch("the celebration", host.do("answer:2"))
    assert watch.restless == {}
    assert {"bob", "fidget", "rattle", "cheer", "turn"} <= watch.moved


def test_a_hunt_and_its_ceremony(house, phone):
    host, _guest = house(games=11)
    watch = Watch(phone(host, motion=True, painted=True))
    watch("a house's lobby", host)
    host.do("start")
    game = hunt(*ROOM_RULES, blue="b1")
    for screen, state in {
        "to roll": game.to_roll().state,
        "a boomerang on its way": game.state,
        "about to win": about_to_win(*ROOM_RULES[:3]),
    }.items():
        arrange(host, state)
        watch(screen, host)
    for action in (LAST_TAP, "stick", "stick", "door", "finale", "rematch"):
        watch(f"after {action}", host.do(action))
    assert watch.restless == {}
    assert {"beckon", "fidget", "rattle", "burst", "ripple", "tug"} <= watch.moved
