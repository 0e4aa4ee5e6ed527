"""A page in WebKit, the engine of every iPhone, or in Firefox, driven through Selenium.

Neither can be given a host name of our own, so the page is on loopback and counts as secure.
"""

import io
import os
import shutil
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageGrab
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.webdriver import WebDriver

from harness import finger
from harness.device import Device
from harness.phone import button_for
from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.waiting import PATIENCE, until

Size = tuple[int, int]

# The toolbar would keep the window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; }"
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
}
_NOTE_ERRORS = """window.testErrors = [];
addEventListener("error", ({ message }) => testErrors.push(message));
addEventListener("unhandledrejection", ({ reason }) => testErrors.push(String(reason)));"""
_UNTIL_IT_IS_THERE = """const [selector, done] = arguments;
const look = () => (document.querySelector(selector) ? done() : setTimeout(look, 50));
look();"""
_AFTER_PAINTING = """const frame = () => new Promise(requestAnimationFrame);
document.fonts.ready.then(frame).then(frame).then(arguments[0]);"""


@contextmanager
def _no_way_out() -> Iterator[Proxy]:
    """For all but loopback: a port that we hold, and that takes no connection."""
    with socket.socket() as closed:
        closed.bind((LOOPBACK, 0))
        address = f"{LOOPBACK}:{closed.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": [LOOPBACK]})


def _at_home(folder: Path) -> dict[str, str]:
    """An environment with none of the developer's desktop, profiles or proxies."""
    theirs = ("_proxy", "display", "dbus_session_bus_address")
    kept = {name: text for name, text in os.environ.items() if not name.lower().endswith(theirs)}
    homes = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")
    return kept | dict.fromkeys(homes, str(folder))


@contextmanager
def _display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2000x1500x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def _find_webkit() -> str | None:
    places = ("lib*/webkit2gtk-4.*/MiniBrowser", "lib/*/webkit2gtk-4.*/MiniBrowser")
    found = [str(path) for place in places for path in Path("/usr").glob(place)]
    return found[0] if found and all(map(shutil.which, ("WebKitWebDriver", "Xvfb"))) else None


@contextmanager
def _webkit(folder: Path, size: Size, motion: bool) -> Iterator[WebDriver]:
    (gtk := folder / "gtk-3.0").mkdir()
    (gtk / "gtk.css").write_text(_NARROW_TOOLBAR)
    (gtk / "settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(motion)}\n")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _find_webkit()
    options.add_argument("--automation")
    with _display() as display, _no_way_out() as options.proxy:
        # With no graphics card, compositing is done in software, and slowly.
        env = _at_home(folder) | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(size[0], size[1] + toolbar)
            yield driver


def _find_firefox() -> str | None:
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    return found if shutil.which("geckodriver") else None


@contextmanager
def _firefox(folder: Path, size: Size, motion: bool) -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = _find_firefox()
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in (_QUIET_FIREFOX | {"ui.prefersReducedMotion": int(not motion)}).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=_at_home(folder))
    with _no_way_out() as options.proxy, webdriver.Firefox(options, service) as driver:
        viewport = {"width": size[0], "height": size[1]}
        driver.browsing_context.set_viewport(driver.current_window_handle, viewport)
        yield driver


class Engine(NamedTuple):
    find: Callable[[], str | None]
    start: Callable[[Path, Size, bool], AbstractContextManager[WebDriver]]
    """Takes an empty folder, the viewport, and whether things may move."""
    if_missing: str


ENGINES = {
    "webkit": Engine(
        _find_webkit,
        _webkit,
        "WebKit is not installed. Get it with `apt install webkit2gtk-driver xvfb`.",
    ),
    "firefox": Engine(
        _find_firefox,
        _firefox,
        "Firefox or its driver is not installed. Put `firefox` and `geckodriver` on the PATH.",
    ),
}


class Window:
    """What `Phone` is in Chromium. It finds things by CSS selectors, and taps with a mouse."""

    def __init__(self, driver: WebDriver, size: Size) -> None:
        self.driver = driver
        driver.set_script_timeout(PATIENCE)
        driver.set_page_load_timeout(PATIENCE)
        until(lambda: self.run("return [innerWidth, innerHeight]") == list(size), f"it is {size}")

    def take_over(self, device: Device, language: str = "cs") -> None:
        """Becomes that device, and opens its room, or the home page if it has none."""
        self.origin = device.server.url
        # A cookie can be set only from a page of its site.
        self.open("/privacy")
        for name, value in {"lang": language, **device.http.cookies}.items():
            self.driver.add_cookie({"name": name, "value": value, "path": "/", "httpOnly": True})
        self.open(device.link or "/")

    def open(self, path: str) -> None:
        self.driver.get(self.origin + path)
        self.run(finger.SCRIPT + _NOTE_ERRORS)

    def run(self, script: str, *arguments: object) -> Any:
        """The body of a function."""
        return self.driver.execute_script(script, *arguments)

    @property
    def errors(self) -> list[str]:
        """What scripts have thrown since `open` loaded the page."""
        return self.run("return window.testErrors ?? []")

    def wait_for(self, selector: str) -> None:
        self.driver.execute_async_script(_UNTIL_IT_IS_THERE, selector)

    def look(self) -> Screen:
        return Screen(self.run("return document.getElementById('room').outerHTML"))

    def at(self, version: int) -> Screen:
        """Waits until that position is on the screen."""
        self.wait_for(f'#room[data-version="{version}"]')
        return self.look()

    def ready(self) -> None:
        """Waits until the page takes taps."""
        self.wait_for("html:not([data-busy]):not([data-offline])")

    def tap(self, action: str) -> None:
        aim = "return finger.aim(arguments[0], { taps: true })"
        finger.land(lambda: self.run(aim, button_for(action)), self._click, insists=True)

    def _click(self, x: float, y: float) -> str:
        mouse = ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(round(x), round(y)).click()
        mouse.perform()
        return self.run(f"return {finger.OUTCOME}")

    def screenshot(self) -> Image.Image:
        """The viewport, a pixel for each CSS pixel. Keep it with `.save(path)`."""
        self.driver.execute_async_script(_AFTER_PAINTING)
        if isinstance(self.driver, webdriver.WebKitGTK):
            # Its driver sometimes never answers a request for a screenshot.
            width, height, bottom = self.run("return [innerWidth, innerHeight, outerHeight]")
            display = self.driver.service.env["DISPLAY"]
            return ImageGrab.grab((0, bottom - height, width, bottom), xdisplay=display)
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
