"""What a move, and waiting for one, ask of a cheap phone's main thread, by Chromium's trace."""

import json
import operator
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import Figures
from benchmarks.versions import TODAY, Version
from harness import hunt, race
from harness.arrange import arrange
from harness.device import Device
from harness.house import NAMES, house_after
from harness.phone import CHROMIUM_FLAGS, Phone, find_chromium
from harness.server import Server

SLOWDOWN = 4
LONG_TASK_MS = 50
WORK = "all work by thread CPU, mean ms"
CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline"]

Event = dict[str, Any]

_MARK_TAPS = 'addEventListener("pointerdown", () => console.timeStamp("from"), true)'
# Playwright's own waiting would search the page in every frame.
_UNTIL_AT_REST = """([version, name]) => new Promise((done) => {
  const page = document.documentElement;
  const check = () => {
    if (document.getElementById("room").dataset.version < version || "busy" in page.dataset) return;
    changes.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(console.timeStamp(name))));
  };
  const changes = new MutationObserver(check);
  changes.observe(page, { attributeFilter: ["data-busy"] });
  check();
})"""
_UNTIL_ALL_HAS_ARRIVED = """() => Promise.allSettled([
  document.fonts.ready,
  ...document.getAnimations()
    .filter(({ effect }) => effect.getComputedTiming().endTime < Infinity)
    .map(({ finished }) => finished),
]).then(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))))"""


@dataclass(frozen=True)
class Stretch:
    """What the page's main thread did between two marks. A trace counts in microseconds."""

    name: str
    seconds: float
    events: list[Event]

    def all(self, name: str) -> list[Event]:
        return [event for event in self.events if event["name"] == name]

    def tasks(self, clock: str = "dur") -> list[float]:
        """In milliseconds, by the wall or, with `tdur`, by the thread's own processor time."""
        return [task.get(clock, 0) / 1000 for task in self.all("RunTask")]


def stretches(trace: list[Event]) -> Iterator[Stretch]:
    """Each runs from the latest mark `from` to a mark with its name, on that mark's thread."""
    threads = defaultdict(list)
    for event in trace:
        threads[event["pid"], event["tid"]].append(event)
    for mark in sorted((e for e in trace if e["name"] == "TimeStamp"), key=lambda e: e["ts"]):
        if (name := mark["args"]["data"]["message"]) == "from":
            began = mark["ts"]
            continue
        thread = threads[mark["pid"], mark["tid"]]
        during = [e for e in thread if began <= e["ts"] + e.get("dur", 0) and e["ts"] < mark["ts"]]
        yield Stretch(name, (mark["ts"] - began) / 1e6, during)


@contextmanager
def traced(browser: Browser) -> Iterator[list[Stretch]]:
    """The list is filled at the end."""
    found: list[Stretch] = []
    browser.start_tracing(categories=CATEGORIES)
    yield found
    found += stretches(json.loads(browser.stop_tracing())["traceEvents"])


@contextmanager
def slowed(phone: Phone, times: int) -> Iterator[None]:
    tools = phone.context.new_cdp_session(phone.page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": times})
    yield
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    tools.detach()


class Table:
    """The phone is the first device. It taps its own moves, which turns its sound on."""

    def __init__(self, phone: Phone, devices: list[Device]) -> None:
        self.phone = phone
        self.played: list[str] = []
        self._sockets = [device.connect() for device in devices]
        self._luck = random.Random(1)
        # A tap skips the story of a first game.
        if (skip := phone.page.locator("#opening button")).count():
            skip.tap()
        phone.page.evaluate(_MARK_TAPS)

    def move(self, name: str, slowdown: int) -> None:
        """Marks it in the trace with that name and its role. Does nothing once the game is over."""
        phone, own = self.phone, self._sockets[0]
        if own.screen.status != "playing":
            return
        version = own.screen.version
        mover = next(socket for socket in self._sockets if socket.screen.actions)
        # A swap takes three taps, of which only the last is the move.
        action = self._luck.choice(sorted(a for a in mover.screen.actions if "swap" not in a))
        if action.startswith("answer") and self._luck.random() < 0.8:
            action = mover.screen.right_action
        with slowed(phone, slowdown):
            if mover is own:
                if not phone.button(action).first.is_visible():
                    phone.choose(action.split(":")[0])
                phone.tap(action)
            else:
                phone.page.evaluate('console.timeStamp("from")')
                mover.send(action)
            role = "own move" if mover is own else "watched move"
            phone.page.evaluate(_UNTIL_AT_REST, [version + 1, f"{name} {role}"])
        self.played.append(action)
        for socket in self._sockets:
            socket.at(version + 1)


def wait(phone: Phone, name: str, seconds: float) -> None:
    phone.ready()
    phone.page.evaluate(_UNTIL_ALL_HAS_ARRIVED)
    phone.page.evaluate('console.timeStamp("from")')
    phone.page.wait_for_timeout(seconds * 1000)
    phone.page.evaluate("name => console.timeStamp(name)", name)


def of_moves(moves: list[Stretch]) -> Figures:
    longest = [max(move.tasks()) for move in moves]
    by_cpu = [max(move.tasks("tdur")) for move in moves]
    restyled = [
        sum(each["args"].get("elementCount", 0) for each in move.all("UpdateLayoutTree"))
        for move in moves
    ]
    return {
        "moves": len(moves),
        WORK: statistics.fmean(sum(move.tasks("tdur")) for move in moves),
        f"with a task over {LONG_TASK_MS} ms": sum(ms > LONG_TASK_MS for ms in longest),
        "longest task, median ms": statistics.median(longest),
        "longest task, most ms": max(longest),
        "by thread CPU, median ms": statistics.median(by_cpu),
        "by thread CPU, most ms": max(by_cpu),
        "elements restyled, median": statistics.median(restyled),
    }


def of_waiting(waited: Stretch) -> Figures:
    return {
        "layouts/s": len(waited.all("Layout")) / waited.seconds,
        "% of the main thread": sum(waited.tasks()) / 10 / waited.seconds,
        "% by thread CPU": sum(waited.tasks("tdur")) / 10 / waited.seconds,
    }


@contextmanager
def chromium(*, brief: bool = False) -> Iterator[Browser]:
    """For a brief run it draws no pixels, which are most of its work."""
    program = find_chromium()
    if program is None:
        raise SystemExit("This part needs Chromium: `apt install chromium-headless-shell`.")
    with sync_playwright() as playwright:
        flags = [*CHROMIUM_FLAGS, *(["--force-gpu-mem-available-mb=0"] if brief else [])]
        yield playwright.chromium.launch(executable_path=program, args=flags)


class Family:
    """Lays tables on a server, and hands the first seat's device to a phone."""

    def __init__(self, server: Server, stack: ExitStack) -> None:
        self._server, self._stack = server, stack

    def _device(self) -> Device:
        return self._stack.enter_context(Device(self._server))

    def lobby(self, game: str, players: int = 2) -> list[Device]:
        devices = [self._device().open_room(NAMES[0], game)]
        for name in NAMES[1:players]:
            devices.append(self._device().visit(devices[0].link))
            devices[-1].join(name)
        return devices

    def table(self, game: str, state: object) -> list[Device]:
        """In a chosen position, which only today's server can be given."""
        devices = self.lobby(game)
        arrange(devices[0].do("start"), state)
        return devices

    def room(self, game: str) -> list[Device]:
        devices = self.lobby(game, len(NAMES))
        devices[0].do("start")
        return devices

    def full_house(self, seasons: int) -> list[Device]:
        """With all the doors of those seasons open. One season fits the oldest format."""
        file = house_after(12 * seasons, len(NAMES), seasons) | {"format": seasons}
        devices = [self._device() for _name in NAMES]
        devices[0].upload(json.dumps(file).encode())
        for device, name in zip(devices, NAMES, strict=True):
            device.visit(devices[0].link).join(name)
        devices[0].do("start")
        return devices

    @contextmanager
    def phone(self, browser: Browser, device: Device) -> Iterator[Phone]:
        """A new one, which has seen no hint yet and so shows them all."""
        phone = Phone(browser, self._server.port, motion=True)
        with phone.context:
            phone.take_over(device)
            yield phone
        if phone.errors:
            raise RuntimeError(phone.errors)


Lay = Callable[[Family], list[Device]]
SCENES: dict[str, Lay] = {
    "Raz dva": partial(Family.room, game="raz-dva"),
    "Ponožkožrouti": partial(Family.room, game="ponozkozrouti"),
    "full house": partial(Family.full_house, seasons=1),
}


def moves(
    servers: dict[Version, Server], count: int, *, brief: bool
) -> Iterator[tuple[str, dict[Version, Figures]]]:
    """Given servers with the same luck, it plays the same moves on all."""
    scenes = [(name, lay, servers) for name, lay in SCENES.items()]
    scenes += [("two seasons", partial(Family.full_house, seasons=2), {TODAY: servers[TODAY]})]
    with chromium(brief=brief) as browser:
        for scene, lay, sides in scenes[: 1 if brief else None]:
            played, alike = by_turns(browser, sides, lay, count, 1 if brief else SLOWDOWN)
            for role in "own move", "watched move":
                made = {v: [m for m in played if m.name == f"{v.name} {role}"] for v in sides}
                if all(made.values()):
                    run = {v: of_moves(made[v]) | {"% of taps as today's": alike[v]} for v in sides}
                    yield f"{scene}, {role}", run


def by_turns(
    browser: Browser, servers: dict[Version, Server], lay: Lay, count: int, slowdown: int
) -> tuple[list[Stretch], dict[Version, float]]:
    """Move by move, because a machine's speed drifts. Also says how alike the games were."""
    with ExitStack() as stack:
        tables = {}
        for version, server in servers.items():
            devices = lay(family := Family(server, stack))
            tables[version] = Table(stack.enter_context(family.phone(browser, devices[0])), devices)
        with traced(browser) as played:
            for _ in range(count):
                for version, table in tables.items():
                    table.move(version.name, slowdown)
    todays = tables[TODAY].played
    return played, {
        version: 100 * sum(map(operator.eq, table.played, todays)) / len(todays)
        for version, table in tables.items()
    }


def waiting(server: Server, seconds: float, *, brief: bool) -> Iterator[tuple[str, Figures]]:
    to_roll, to_run = race.race(tap=("red",)), hunt.hunt()
    with chromium(brief=brief) as browser, ExitStack() as stack:
        family = Family(server, stack)
        places: dict[str, Callable[[], Device]] = {
            "Raz dva, to roll": lambda: family.table("raz-dva", to_roll.state)[0],
            "to answer": lambda: family.table("raz-dva", to_roll.roll(5, "+", 3).state)[0],
            "watching": lambda: family.table("raz-dva", to_roll.state)[1],
            "Ponožkožrouti, to run": lambda: family.table("ponozkozrouti", to_run.state)[0],
            "lobby": lambda: family.lobby("raz-dva")[0],
        }
        for name, lay in list(places.items())[: 1 if brief else None]:
            with (
                family.phone(browser, lay()) as phone,
                traced(browser) as waited,
                slowed(phone, 1 if brief else SLOWDOWN),
            ):
                wait(phone, name, seconds)
            yield name, of_waiting(*waited)
