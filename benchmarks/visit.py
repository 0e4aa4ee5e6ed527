"""A first visit on a cheap phone with a poor line, to the first release and to today's code."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import Figures
from harness.device import Device
from harness.phone import CHROMIUM_FLAGS, Phone, find_chromium
from harness.server import Server
from harness.wifi import WiFi

ROOT = Path(__file__).parents[1]
RELEASE = "eb691f3"
HOUSE = ROOT / "tests/saved/1/house.json"
SLOWER = 4
LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}

# The page shows its socket's first position only once it has the game's script.
_NOTE_THE_FIRST_POSITION = """addEventListener("htmx:ws:after:message:incoming",
  ({ detail }) => detail.message.data.startsWith("<") && performance.mark("position"), true)"""
_HAS_A_POSITION = "() => performance.getEntriesByName('position').length"
_TIMES = """() => {
  const start = (name) => performance.getEntriesByName(name)[0]?.startTime ?? 0;
  const paint = start("first-contentful-paint");
  const load = performance.getEntriesByType("navigation")[0].loadEventEnd;
  const files = performance.getEntriesByType("resource").map((file) => file.responseEnd);
  return [paint, load, Math.max(paint, load, start("position"), ...files)];
}"""


def _home(_host: Device) -> None:
    """A device with no room stays at the home page."""


def _room(game: str, actions: tuple[str, ...], host: Device) -> None:
    host.open_room("Žofie", game)
    for name in ("Pepa", "Anička", "Děda"):
        with Device(host.server) as guest:
            guest.visit(host.link).join(name)
    host.do(*actions)


def _house(host: Device) -> None:
    host.visit(host.upload(HOUSE.read_bytes()).headers["location"]).join("Máma")


SCENES: dict[str, Callable[[Device], None]] = {
    "Raz dva": partial(_room, "raz-dva", ("start",)),
    "its lobby": partial(_room, "raz-dva", ()),
    "Ponožkožrouti": partial(_room, "ponozkozrouti", ("start",)),
    "their lobby": partial(_room, "ponozkozrouti", ()),
    "a house": _house,
    "home": _home,
}


def rows(*, brief: bool) -> Iterator[tuple[str, Figures]]:
    """The sides take turns, because a machine's speed drifts."""
    program = find_chromium()
    if program is None:
        sys.exit("The part `visit` needs Chromium: `apt install chromium-headless-shell`.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = {
            side: stack.enter_context(_server(code, folder / f"{side}.sqlite"))
            for side, code in _sides(folder).items()
        }
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        stack.callback(browser.close)
        for scene, prepare in list(SCENES.items())[: 1 if brief else None]:
            for side, server in servers.items():
                with Device(server) as host:
                    prepare(host)
                    # A server that has been up for a while has compiled its templates and files.
                    figures = visit(browser, host, slowed=False)
                    yield f"{scene}, {side}", figures if brief else visit(browser, host)


def _sides(folder: Path) -> dict[str, Path]:
    archive, code = folder / "release.zip", folder / "release"
    command = ["git", "archive", f"--output={archive}", RELEASE]
    if not shutil.which("git") or subprocess.run(command, cwd=ROOT, capture_output=True).returncode:
        print(f"The release {RELEASE} is not in this checkout, so only today's code is visited.")
        return {"today": ROOT}
    shutil.unpack_archive(archive, code)
    shutil.copytree(ROOT / "static/vendor", code / "static/vendor")
    return {"release": code, "today": ROOT}


def _server(code: Path, database: Path) -> Server:
    # With -P, the working directory's `app` does not come before the one that is asked for.
    command = [sys.executable, "-P", "-m", "app"]
    return Server(f"sqlite:///{database}", database.parent, command=command, PYTHONPATH=str(code))


def visit(browser: Browser, host: Device, *, slowed: bool = True) -> Figures:
    """As that device, with an empty cache. The socket counts as a request."""
    with WiFi(host.server) as wifi:
        phone = Phone(browser, wifi.port, motion=True)
        page, cookies = phone.page, host.http.cookies.items()
        phone.context.add_cookies(
            [{"name": n, "value": v, "url": phone.origin} for n, v in cookies]
        )
        page.add_init_script(_NOTE_THE_FIRST_POSITION)
        if slowed:
            tools = phone.context.new_cdp_session(page)
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", LINE)
            tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.goto(phone.origin + host.link)
        if host.link:
            page.wait_for_function(_HAS_A_POSITION, polling=100)
        page.wait_for_load_state("networkidle")
        paint, load, ready = page.evaluate(_TIMES)
        phone.context.close()
    if phone.errors:
        raise RuntimeError(phone.errors)
    return {
        "requests": len(wifi.requests),
        "KB": wifi.downloaded / 1000,
        "first contentful paint, ms": paint,
        "load, ms": load,
        "ready to play, ms": ready,
    }
