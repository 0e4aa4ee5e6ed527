"""A page that is played with keys alone, and listened to."""

from playwright.sync_api import Locator

from harness.phone import Phone

MOST_TABS = 60
_LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => changes.forEach(({addedNodes}) =>
    heard.push(...[...addedNodes].map((line) => line.textContent))
  )).observe(document.getElementById("narrator"), {childList: true});
}"""
_FOCUS_FAULT = """() => {
  const held = document.activeElement, box = held.getBoundingClientRect();
  if (held === document.body || !box.width) return "lost";
  if (box.bottom < 0 || box.top > innerHeight) return "off the screen";
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const sheet = top?.closest(".sheet[open]");
  return sheet && !sheet.contains(held) && !held.contains(sheet) ? "under a sheet" : "";
}"""


class Keyboard:
    def __init__(self, phone: Phone) -> None:
        self.phone, self.page = phone, phone.page
        self.page.evaluate(_LISTEN)

    @property
    def focus(self) -> Locator:
        return self.page.locator(":focus")

    def heard(self) -> list[str]:
        """What the live region has said since it was last asked."""
        return self.page.evaluate("heard.splice(0)")

    def is_on(self, selector: str) -> bool:
        return self.page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector)

    def check_focus(self) -> None:
        assert self.page.evaluate(_FOCUS_FAULT) == "", self.page.evaluate(
            "document.activeElement.cloneNode().outerHTML"
        )

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def tab_to(self, selector: str) -> None:
        is_behind = "(to) => to.compareDocumentPosition(document.activeElement) & 4"
        key = "Shift+Tab" if self.page.locator(selector).first.evaluate(is_behind) else "Tab"
        for _tab in range(MOST_TABS):
            if self.is_on(selector):
                return
            self.press(key)
            self.check_focus()
        raise AssertionError(f"Tab never comes to {selector}")

    def walk_to(self, cell: str) -> None:
        self.tab_to('[role=gridcell][tabindex="0"]')
        column, row = self.focus.get_attribute("aria-label")[:2]
        right, down = ord(cell[0]) - ord(column), int(cell[1]) - int(row)
        self.press(*["ArrowRight"] * right, *["ArrowLeft"] * -right)
        self.press(*["ArrowDown"] * down, *["ArrowUp"] * -down)

    def choose(self, deed: str) -> None:
        """Arrows go through the deeds, and Enter leads on to the places for one."""
        self.tab_to("[name=deed]")
        for _deed in self.page.locator("[name=deed]").all():
            if not self.is_on(f"[value={deed}]"):
                self.press("ArrowRight")
        self.press("Enter")
        assert self.is_on("[role=gridcell], .loot button")

    def take(self, action: str) -> None:
        """Waits for the next position, which must not have lost the focus or put it on the end."""
        self.phone.ready()
        screen = self.phone.look()
        verb, *places = action.split(":")
        if screen.has(f"[name=deed][value={verb}]"):
            self.choose(verb)
        if verb == "swap":
            self.walk_to(places[0])
            self.press("Space")
        if verb in ("move", "peek", "swap"):
            self.walk_to(places[-1])
        elif verb in ("monster", "search"):
            self.walk_to(screen.pieces[places[0] if places else screen.turn])
        else:
            self.phone.button(action).wait_for()
            self.tab_to(f'#room button[value="{action}"]')
        if screen.has(f'.idle[value="{action}"]'):
            self.press("Enter")
            self.phone.ready()
        self.press("Enter")
        self.phone.at(screen.version + 1)
        self.phone.ready()
        self.check_focus()
        assert not self.is_on("[value=pass], [value=rematch]")
        assert self.phone.sent[-1] == action
