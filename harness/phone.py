"""A page in Chromium, held as a child holds a phone."""

import json
import re
import shutil
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Error, Locator

from harness import finger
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

_CONNECTION_ERROR = re.compile(r"WebSocket|htmx:ws:error|net::ERR_|Failed to fetch", re.IGNORECASE)
_NOTE_THE_FIRST_MESSAGE = """addEventListener("htmx:ws:after:message:incoming", () =>
  document.documentElement.toggleAttribute("data-test-heard", true), {capture: true, once: true})"""
_LEFT = object()
_PAGE_LEFT = re.compile("context was destroyed|Cannot find context|different document|navigated")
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


def _unless_left(ask: Callable[[], Any], otherwise: object) -> Any:
    """The page's answer, if it does not give way to another page first."""
    try:
        return ask()
    except Error as error:
        if not _PAGE_LEFT.search(error.message):
            raise
        return otherwise


def button_for(action: str) -> str:
    return f'#room button[name=action][value="{action}"]'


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
        self.context.add_init_script(finger.SCRIPT + _NOTE_THE_FIRST_MESSAGE)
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
        self.shows("html[data-test-heard]")

    def look(self) -> Screen:
        return self._screen("#room")

    def at(self, version: int) -> Screen:
        """Waits until that position is on the screen."""
        return self._screen(f'#room[data-version="{version}"]')

    def button(self, action: str) -> Locator:
        return self.page.locator(button_for(action))

    def ready(self) -> None:
        """Waits until the page takes taps."""
        self.shows("html:not([data-busy]):not([data-offline])")

    def tap(self, target: str | Locator) -> None:
        """An action's button, or anything else. It does what `reach` does first."""
        if isinstance(target, str):
            self._land(button_for(target), insists=True)
        else:
            self._land(target)

    def press(self, selector: str) -> None:
        """Taps it with nothing opened or put away for it."""
        self._land(selector, reaches=False)

    def reach(self, target: Locator) -> None:
        """Puts away a story or a sheet over it, and opens the menu and levels that hold it."""
        self._land(target, taps=False)

    def touch(self, x: float, y: float) -> None:
        """Taps whatever is there, even while the page takes no taps."""
        self.page.evaluate("finger.aimAnywhere()")
        self._touch(x, y)

    def choose(self, deed: str) -> None:
        """Says what the next tap on the floor will mean."""
        self._land(f"#room label:has([name=deed][value={deed}])")

    def stop_the_clock(self) -> None:
        """Before a page is opened. Its time then passes only by `page.clock`."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def middle_of(self, target: Locator) -> tuple[float, float]:
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def layout_faults(self) -> list[str]:
        """Whatever would need scrolling to, or is too small for a finger."""
        return self.page.evaluate(_OUT_OF_SIGHT)

    def until(self, condition: str, arg: object = None) -> Any:
        """Gives the first true value of an expression, or of a function of `arg`, on this page or
        a later one. `wait_for_function` would load a script that costs a tenth of the page."""
        wait = f"""(arg) => finger.until(() => {{
          const found = ({condition});
          return typeof found === "function" ? found(arg) : found;
        }}, {PATIENCE * 1000})"""
        found = _LEFT
        while found is _LEFT:
            found = _unless_left(lambda: self.page.evaluate(wait, arg), _LEFT)
        assert found is not None, f"gave up waiting until {condition} with {arg}"
        return found

    def shows(self, selector: str) -> None:
        """Waits until it is in the page."""
        self.until("(selector) => document.querySelector(selector) !== null", selector)

    def _screen(self, selector: str) -> Screen:
        its_html = "(selector) => document.querySelector(selector)?.outerHTML"
        return Screen(self.until(its_html, selector))

    def _land(
        self, target: str | Locator, reaches: bool = True, taps: bool = True, insists: bool = False
    ) -> None:
        how = {"reaches": reaches, "taps": taps}

        def aim() -> dict[str, Any]:
            if isinstance(target, str):
                return self.page.evaluate("(given) => finger.aim(...given)", [target, how])
            return target.evaluate("(target, how) => finger.aim(target, how)", how)

        left = {"hindrance": "the page was left"}
        finger.land(lambda: _unless_left(aim, left), self._touch, insists=insists)

    def _touch(self, x: float, y: float) -> str:
        self.page.touchscreen.tap(x, y)
        return _unless_left(lambda: self.page.evaluate(finger.OUTCOME), "landed")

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
