"""A page in Chromium, held as a child holds a phone."""

import json
import re
import shutil

from playwright.sync_api import Browser, ConsoleMessage, Locator

from harness.cloudflared import DOMAIN
from harness.device import Device
from harness.screen import Screen
from harness.waiting import PATIENCE

HOST = "ustolu.test"
"""Loopback counts as secure, which would hide all that browsers withhold on home Wi-Fi."""
AT_HOME = "laptop.lan"
"""By this name, the server knows that it is on a home network."""
_MAPPED = "".join(f"MAP {name} 127.0.0.1, " for name in (HOST, AT_HOME, f"*.{DOMAIN}"))
CHROMIUM_FLAGS = [
    f"--host-resolver-rules={_MAPPED}MAP * ~NOTFOUND",
    "--no-proxy-server",
]
SMALL = (360, 640)

_MS_BETWEEN_LOOKS = 50
_CONNECTION_ERROR = re.compile(r"WebSocket|htmx:ws:error|net::ERR_|Failed to fetch", re.IGNORECASE)
_NOTE_THE_FIRST_MESSAGE = """addEventListener("htmx:ws:after:message:incoming", () =>
  document.documentElement.toggleAttribute("data-test-heard", true), {capture: true, once: true})"""
_NEXT_TAP_TOWARDS = """(target) => {
  if (!target.closest("#lobby, #menu, .home")) return null;
  const inTheWay = (part) => !part.contains(target) && part.checkVisibility();
  const menu = document.getElementById("menu");
  const sheet = [...document.querySelectorAll(".sheet[open]")].find(inTheWay);
  if (sheet) return `#${sheet.id} [data-shut]`;
  if (menu?.contains(target) && !menu.open) return "#menu-button";
  const page = [...document.querySelectorAll(".deeper[open]")].findLast(inTheWay);
  if (page) return `#${page.id} > summary`;
  const holds = (part) => part.contains(target) && !part.firstElementChild.contains(target);
  const shut = [...document.querySelectorAll(":is(.sheet, .deeper, .drawer):not([open])")];
  return shut.filter(holds).map(({ id }) => `#${id} > summary`)[0];
}"""
_OUT_OF_SIGHT = """() => {
  const page = document.scrollingElement, faults = [];
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight)
    faults.push(`the page is ${page.scrollWidth} x ${page.scrollHeight}`);
  const shown = "#room button[name=action], #room [data-piece], #room [data-die]";
  for (const part of document.querySelectorAll(shown)) {
    // The targets of a deed that has not been chosen are put away.
    if (part.matches("button") && !part.getClientRects().length) continue;
    const box = part.getBoundingClientRect(), name = part.cloneNode().outerHTML;
    const over = Math.max(-box.left, -box.top, box.right - innerWidth, box.bottom - innerHeight);
    if (over > 1) faults.push(`${Math.round(over)} px off the screen: ${name}`);
    if (part.matches("button") && Math.min(part.offsetWidth, part.offsetHeight) < 44)
      faults.push(`under 44 px: ${name}`);
  }
  return faults;
}"""


def find_chromium() -> str | None:
    # The shell builds no window around each page, and takes about half the processor time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Phone:
    def __init__(
        self,
        browser: Browser,
        port: int,
        *,
        size: tuple[int, int] = SMALL,
        motion: bool = False,
        language: str = "cs-CZ",
    ) -> None:
        self.origin = f"http://{HOST}:{port}"
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            is_mobile=True,
            locale=language,
            ignore_https_errors=True,
            reduced_motion="no-preference" if motion else "reduce",
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(_NOTE_THE_FIRST_MESSAGE)
        self.page = self.context.new_page()
        self.errors: list[str] = []
        self.sent: list[str] = []
        """The actions that it has sent down its sockets."""
        self.loads = 0
        self.may_lose_connection = False
        """Set by a test that cuts the line, of which Chromium itself complains."""
        self.page.on("console", self._heard)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("load", self._loaded)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._said))

    def take_over(self, device: Device, path: str = "") -> None:
        """Becomes that device, and opens its room, or a `path` under it such as /tv."""
        cookies = device.http.cookies.items()
        self.context.add_cookies([{"name": n, "value": v, "url": self.origin} for n, v in cookies])
        self.open(self.origin + device.link + path)

    def open(self, link: str) -> None:
        self.page.goto(link)
        self.connected()

    def connected(self) -> None:
        """Waits until the room on the screen has heard from its socket."""
        self._until("html[data-test-heard]")

    def look(self) -> Screen:
        return self._screen("#room")

    def at(self, version: int) -> Screen:
        """Waits until that position is on the screen."""
        return self._screen(f'#room[data-version="{version}"]')

    def button(self, action: str) -> Locator:
        return self.page.locator(f'#room button[name=action][value="{action}"]')

    def ready(self) -> None:
        """Waits until the page takes taps."""
        self._until("html:not([data-busy]):not([data-offline])")

    def tap(self, target: str | Locator) -> None:
        """An action's button, or anything else."""
        if isinstance(target, str):
            target = self.button(target)
            # A move that only ends the turn asks for a second tap.
            if target.evaluate("button => button.matches('.idle:not(.asked)')"):
                self.tap(target)
        self.reach(target)
        target.wait_for()
        self.ready()
        target.scroll_into_view_if_needed()
        self.page.touchscreen.tap(*self.middle_of(target))

    def reach(self, target: Locator) -> None:
        """Puts away a story or a sheet over it, and opens the menu and levels that hold it."""
        target.wait_for(state="attached")
        if self.page.locator("#opening[data-takes-taps]").count():
            self.page.tap("#opening button")
        while selector := target.evaluate(_NEXT_TAP_TOWARDS):
            self.ready()
            self.page.tap(selector)
            if selector == "#menu-button":
                self.page.wait_for_selector("#menu[open]")

    def choose(self, deed: str) -> None:
        """Says what the next tap on the floor will mean."""
        self.tap(self.page.locator(f"#room label:has([name=deed][value={deed}])"))

    def middle_of(self, target: Locator) -> tuple[float, float]:
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def layout_faults(self) -> list[str]:
        """Whatever would need scrolling to, or is too small for a finger."""
        return self.page.evaluate(_OUT_OF_SIGHT)

    def _until(self, selector: str) -> None:
        """The page looks by itself, which costs less than Playwright's asking again and again."""
        is_there = "(selector) => document.querySelector(selector) !== null"
        self.page.wait_for_function(is_there, arg=selector, polling=_MS_BETWEEN_LOOKS)

    def _screen(self, selector: str) -> Screen:
        its_html = "(selector) => document.querySelector(selector)?.outerHTML"
        found = self.page.wait_for_function(its_html, arg=selector, polling=_MS_BETWEEN_LOOKS)
        return Screen(found.json_value())

    def _heard(self, message: ConsoleMessage) -> None:
        excused = self.may_lose_connection and _CONNECTION_ERROR.search(message.text)
        if message.type == "error" and not excused:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _said(self, frame: str) -> None:
        said = json.loads(frame)
        if action := said.get("action") or said.get("aid"):
            self.sent.append(action)

    def _loaded(self, _page: object) -> None:
        self.loads += 1
