"""Every PNG of the project: rendered from the SVG art, or taken of the running product."""

import json
import sys
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from harness.arrange import arrange
from harness.device import Device
from harness.house import LAST_TAP, NAMES, about_to_win, house_after
from harness.hunt import TWO_PAIRS, hunt
from harness.phone import CHROMIUM_FLAGS, SMALL, Phone, find_chromium
from harness.race import caught, race
from harness.server import Server

ROOT = Path(__file__).parent.parent
STATIC = ROOT / "static"
PICTURES = ROOT / "docs/pictures"
A_HOME_ADDRESS = "http://192.168.1.23:8000"
AGES = {"red": 18, "blue": 8, "green": 4, "yellow": 18}
LAPTOP = (1120, 680)
INK, SKY, GRASS = "#3b2a2f", "#cdeafa", "#b7e39a"


def embedded(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def art(name: str) -> str:
    return embedded((STATIC / name).read_bytes(), "image/svg+xml")


def render(browser: Browser, file: Path, size: tuple[int, int], body: str, ground: str) -> None:
    """The body's elements stand in a row, in the middle of the picture."""
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.set_content(
        '<body style="margin: 0; height: 100vh; display: flex; align-items: center;'
        f' justify-content: space-evenly; background: {ground}">{body}</body>'
    )
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    page.close()
    # Flat colours lose nothing to a palette, and the file shrinks to a third.
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
    file.parent.mkdir(exist_ok=True)
    palette.save(file, optimize=True)
    print(f"{file.relative_to(ROOT)}: {file.stat().st_size // 1000} KB")


def icons(browser: Browser) -> None:
    # A mask may cut away all but a circle 80 % wide.
    logo = f'<img src="{art("art/logo.svg")}" style="width: 68vw">'
    for side in (180, 192, 512):
        render(browser, STATIC / f"art/icon-{side}.png", (side, side), logo, SKY)


def preview(browser: Browser) -> None:
    """It has no words, so it serves every language. A square crop keeps the logo."""
    card = f"width: 400px; border: 7px solid {INK}; border-radius: 36px"
    body = (
        f'<img src="{art("raz_dva/cover.svg")}" style="{card}; rotate: -4deg">'
        f'<img src="{art("art/logo.svg")}" style="width: 290px; margin-top: 150px">'
        f'<img src="{art("ponozkozrouti/cover.svg")}" style="{card}; rotate: 4deg">'
    )
    ground = (
        f"url({art('art/bunting.svg')}) top / auto 90px repeat-x,"
        f" url({art('art/meadow.svg')}) bottom / auto 260px repeat-x, {SKY}"
    )
    render(browser, STATIC / "art/preview.png", (1200, 630), body, ground)


class Family:
    """Four players, each with a device, at the real server."""

    def __init__(self, browser: Browser, server: Server, stack: ExitStack) -> None:
        self._browser = browser
        self.devices = [stack.enter_context(Device(server)) for _name in NAMES]
        self.host = self.devices[0]

    def gather(self, game: str) -> Device:
        self.host.open_room(NAMES[0], game)
        return self._join(first=1)

    def move_in(self, games: int) -> Device:
        self.host.upload(json.dumps(house_after(games, len(NAMES))).encode())
        return self._join(first=0).do(*(f"age:{seat}:{age}" for seat, age in AGES.items()))

    def photograph(self, *deeds: str) -> bytes:
        """The host's phone."""
        phone = Phone(self._browser, self.host.server.port)
        phone.take_over(self.host)
        phone.ready()
        # A touch puts away the hint that a new phone gets.
        phone.page.dispatch_event("body", "pointerdown")
        for deed in deeds:
            phone.choose(deed)
        phone.page.wait_for_selector(".counting", state="detached")
        phone.page.evaluate("document.fonts.ready")
        shot = phone.page.screenshot(animations="disabled")
        phone.context.close()
        return shot

    def _join(self, first: int) -> Device:
        for device, name in list(zip(self.devices, NAMES, strict=True))[first:]:
            device.visit(self.host.link).join(name)
            device.connect()
        return self.host


def raz_dva(family: Family) -> Iterator[bytes]:
    host = family.gather("raz-dva").do("start")
    moment = race(tap=("red",), red=15, blue=caught(26), green=33, yellow=6)
    arrange(host, moment.state)
    yield family.photograph()
    arrange(host, moment.roll(4, "+", 3).answer(6).state)
    yield family.photograph()
    arrange(host, race(tap=("red",), red=38, blue=31, green=35, yellow=17).roll(3, "-", 1).state)
    host.do("answer:2")
    yield family.photograph()


def ponozkozrouti(family: Family) -> Iterator[bytes]:
    host = family.gather("ponozkozrouti").do("start")
    moment = (
        hunt(players=4, red="b4", blue="c2", green="e3", yellow="d5")
        .give("red", pairs=TWO_PAIRS[:1])
        .give("blue", pairs=TWO_PAIRS, odd=("dots", "stars"))
        .hoard(violet=("hearts",))
    )
    arrange(host, moment.to_roll().roll("violet").state)
    yield family.photograph()
    arrange(host, moment.to_roll().roll("violet").creep("b2", wakes=True).state)
    yield family.photograph("steal")
    host.do("peek:b3")
    yield family.photograph()


def house(family: Family) -> Iterator[bytes]:
    """Only the first room is shown, so that the README spoils no other."""
    host = family.move_in(games=2)
    arrange(host.do("start"), about_to_win(players=len(NAMES)))
    for rites in ((LAST_TAP, "stick"), ("stick",), ("door",)):
        host.do(*rites)
        yield family.photograph()


def in_a_row(browser: Browser, name: str, shots: Iterable[bytes]) -> None:
    """Three phones."""
    frame = f"border: 8px solid {INK}; border-radius: 26px"
    body = "".join(f'<img src="{embedded(shot, "image/png")}" style="{frame}">' for shot in shots)
    render(browser, PICTURES / f"{name}.png", (3 * SMALL[0] + 144, SMALL[1] + 64), body, GRASS)


def screenshots(browser: Browser) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(Server(f"sqlite:///{folder / 'ustolu.sqlite'}", folder))
        for story in (raz_dva, ponozkozrouti, house):
            shots = story(Family(browser, server, stack))
            in_a_row(browser, story.__name__.replace("_", "-"), shots)


def guide(browser: Browser) -> None:
    """For docs/navod.md. Its codes show a made-up address, which nothing here opens."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        database = f"sqlite:///{folder / 'ustolu.sqlite'}"
        server = stack.enter_context(Server(database, folder, USTOLU_PUBLIC_URL=A_HOME_ADDRESS))
        laptop = Phone(browser, server.port, size=LAPTOP)
        laptop.page.goto(laptop.origin + server.owners_page)
        laptop.page.evaluate("document.fonts.ready")
        shot = laptop.page.screenshot(animations="disabled")
        body = f'<img src="{embedded(shot, "image/png")}">'
        render(browser, PICTURES / "navod-spravce.png", LAPTOP, body, SKY)
        laptop.context.close()
        in_a_row(browser, "navod-telefony", first_evening(browser, Family(browser, server, stack)))


def first_evening(browser: Browser, family: Family) -> Iterator[bytes]:
    """The home page, a house, and that house on a new phone."""
    phone = Phone(browser, family.host.server.port)
    phone.page.goto(phone.origin)
    phone.page.evaluate("document.fonts.ready")
    yield phone.page.screenshot(animations="disabled")
    link = family.move_in(games=1).link
    yield family.photograph()
    phone.open(phone.origin + link)
    phone.page.dispatch_event("body", "pointerdown")
    yield phone.page.screenshot(animations="disabled")
    phone.context.close()


def main() -> None:
    program = find_chromium() or sys.exit("Chromium is not installed, or not on the PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        icons(browser)
        preview(browser)
        screenshots(browser)
        guide(browser)


if __name__ == "__main__":
    main()
