"""A first visit on a cheap phone with a poor line."""

from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Browser

from benchmarks.measure import Figures
from benchmarks.phone import chromium
from benchmarks.versions import ROOT, Version
from harness.device import Device
from harness.phone import Phone
from harness.server import Server
from harness.wifi import WiFi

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


def scenes(
    servers: dict[Version, Server], *, brief: bool
) -> Iterator[tuple[str, dict[Version, Figures]]]:
    """The versions take turns, because a machine's speed drifts."""
    with chromium(brief=brief) as browser:
        for scene, prepare in list(SCENES.items())[: 1 if brief else None]:
            run = {}
            for version, server in servers.items():
                with Device(server) as host:
                    prepare(host)
                    # A server that has been up for a while has compiled its templates and files.
                    figures = visit(browser, host, slowed=False)
                    run[version] = figures if brief else visit(browser, host)
            yield scene, run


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
