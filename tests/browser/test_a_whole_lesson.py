"""From a pasted list to 8 pupils on 4 tablets, through a restart, to the teacher's report."""

import csv
from collections import Counter
from collections.abc import Callable, Sequence

from harness.hurry import hurry
from harness.phone import Phone
from harness.screen import Screen
from tests.support.classroom import NAMES

PUPILS = NAMES[:8]
LAPTOP, TABLET = (1280, 800), (800, 600)
MOST_ROUNDS = 60
COUNT_TAPS = "addEventListener('pointerdown', () => console.info('tap'), true)"


class Pair:
    """Two pupils on one tablet, who miss every third sum and note down their first answers."""

    def __init__(self, tablet: Phone, names: Sequence[str], first_miss: int) -> None:
        self.tablet, self.page, self.names = tablet, tablet.page, names
        self.answers: list[tuple[str, str, bool]] = []
        self._first_miss = first_miss
        self._tapped_in = -1
        self._missed = False

    def come(self, name: str) -> None:
        self.page.wait_for_selector("#names")
        self.page.wait_for_load_state()
        self.tablet.tap(self.page.locator(f"#names button:has(b:text-is('{name}'))"))

    def caught_up(self) -> Screen:
        self.tablet.shows(f"#room[data-mine]:not([data-version='{self._tapped_in}'])")
        return self.tablet.look()

    def move(self) -> None:
        screen = self.caught_up()
        action, first_try, self._missed = screen.right_action, not self._missed, False
        if screen.question and first_try:
            self._missed = len(self.answers) % 3 == self._first_miss
            name = screen.text(".seat[aria-current] b")
            self.answers.append((name, screen.question, not self._missed))
        if self._missed:
            action = next(other for other in screen.actions if other != action)
        self._tapped_in = screen.version
        self.tablet.tap(action)


def play(pairs: Sequence[Pair], enough: Callable[[Pair], bool]) -> None:
    """All tables at once, and then until the last tap of each is on its screen."""
    for _round in range(MOST_ROUNDS):
        for pair in pairs:
            if not enough(pair):
                pair.move()
    assert all(map(enough, pairs))
    for pair in pairs:
        pair.caught_up()


def everywhere(pairs: Sequence[Pair], selector: str) -> None:
    for pair in pairs:
        pair.tablet.shows(selector)


def test_a_lesson_takes_six_taps_outlasts_a_restart_and_is_reported_in_full(start_server, phone):
    server = start_server()

    def screen(size):
        made = phone(server=server, path=None, size=size)
        made.may_lose_connection = True
        return made

    teacher, taps = screen(LAPTOP), []
    teacher.context.add_init_script(COUNT_TAPS)
    teacher.context.on("console", lambda said: said.text == "tap" and taps.append(said.page.url))
    hers = teacher.page
    hers.goto(teacher.origin)
    hers.click("a[href='/classes']")
    hers.click("#pupils")
    hers.keyboard.insert_text("\n".join(PUPILS))
    hers.click("#create")
    hers.click("#confirming #create")
    with teacher.context.expect_page() as opened:
        hers.click("[data-projector]")
    code = opened.value.get_attribute("#lesson", "data-code")

    pairs = [Pair(screen(TABLET), PUPILS[n : n + 2], n // 2 % 2) for n in range(0, 8, 2)]
    typing, *scanning = pairs
    typing.page.goto(teacher.origin)
    typing.page.fill("#code", code)
    typing.page.press("#code", "Enter")
    entrance = teacher.origin + hers.get_attribute("a[data-entrance]", "href")
    for pair in scanning:
        pair.page.goto(entrance, wait_until="commit")
    for pair in pairs:
        pair.come(pair.names[0])
    for pair in pairs:
        pair.tablet.tap(pair.page.locator("#one-more"))
    for pair in pairs:
        pair.come(pair.names[1])
    teacher.until("() => document.querySelectorAll('[data-come]').length === 8")
    hers.click("button[value='deal:2']")
    for pair in pairs:
        pair.tablet.connected()
        hurry(pair.page)
        assert pair.caught_up().text(".seat b").split() == list(pair.names)
    assert 0 < len(taps) <= 6, taps

    play(pairs, lambda pair: {name for name, *_ in pair.answers} == set(pair.names))
    before = {pair: (len(pair.answers), pair.tablet.look().position) for pair in pairs}
    server.kill()
    everywhere(pairs, "html[data-offline]")
    server.start()
    everywhere(pairs, "html:not([data-offline])")
    assert all(pair.tablet.look().position == before[pair][1] for pair in pairs)
    play(pairs, lambda pair: len(pair.answers) > before[pair][0])

    hers.click("button[value=pause]")
    everywhere(pairs, "[data-paused]")
    hers.click("button[value=resume]")
    everywhere(pairs, "#pause:not(:has([data-paused]))")
    play(pairs, lambda pair: len(pair.answers) > before[pair][0] + 1)
    hers.click("#ending summary")
    hers.click("button[value=stop]")
    everywhere(pairs, "#door[data-step=goodbye]")

    assert all({right for *_, right in pair.answers} == {True, False} for pair in pairs)
    given = [answer for pair in pairs for answer in pair.answers]
    asked = Counter((name, question) for name, question, _right in given)
    right = Counter((name, question) for name, question, right in given if right)
    file = hers.evaluate("fetch(`${location.href}/sums.csv?lang=en`).then((file) => file.text())")
    rows = csv.DictReader(file.splitlines())
    assert sorted((r["name"], r["question"], int(r["asked"]), int(r["right"])) for r in rows) == [
        (*met, times, right[met]) for met, times in sorted(asked.items())
    ]
    hers.click("a[href$='/sums']")
    hers.wait_for_selector("[data-report]")
    hers.wait_for_load_state()
    report = Screen(hers.content())
    assert report.text("[data-report] bdi").split() == list(PUPILS)
    for hook, counted in (("data-asked", asked), ("data-right", right)):
        by_pupil = Counter(name for name, _question in counted.elements())
        assert report.values("[data-report]", hook) == [str(by_pupil[name]) for name in PUPILS]
    assert "Traceback" not in server.log
