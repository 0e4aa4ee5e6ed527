"""What a move, and waiting for one, ask of a cheap phone's main thread, by Chromium's trace."""

import json
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import Figures
from harness import hunt, race
from harness.arrange import arrange
from harness.device import Device
from harness.house import NAMES, house_after
from harness.hurry import hurry
from harness.phone import CHROMIUM_FLAGS, Phone, find_chromium
from harness.server import Server

SLOWDOWN = 4
LONG_TASK_MS = 50
HASTE = 4
"""Shorter pauses leave out frames from the middle of an animation, and none of a move's work."""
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
    """Each runs from the latest mark `from` to a mark with its name."""
    marks = sorted((e for e in trace if e["name"] == "TimeStamp"), key=lambda e: e["ts"])
    thread = [e for e in trace if (e["pid"], e["tid"]) == (marks[0]["pid"], marks[0]["tid"])]
    for mark in marks:
        if (name := mark["args"]["data"]["message"]) == "from":
            began = mark["ts"]
            continue
        during = [e for e in thread if began <= e["ts"] + e.get("dur", 0) and e["ts"] < mark["ts"]]
        yield Stretch(name, (mark["ts"] - began) / 1e6, during)


@contextmanager
def traced(browser: Browser, phone: Phone) -> Iterator[list[Stretch]]:
    """Slows the phone down meanwhile. The list is filled at the end."""
    found: list[Stretch] = []
    tools = phone.context.new_cdp_session(phone.page)
    browser.start_tracing(page=phone.page, categories=CATEGORIES)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield found
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    found += stretches(json.loads(browser.stop_tracing())["traceEvents"])


def play(phone: Phone, devices: list[Device], count: int) -> None:
    """The phone is the first device. It taps its own moves, which turns its sound on."""
    sockets, luck = [device.connect() for device in devices], random.Random(1)
    for _ in range(count):
        if sockets[0].screen.status != "playing":
            return
        version = sockets[0].screen.version
        mover = next(socket for socket in sockets if socket.screen.actions)
        # A swap takes three taps, of which only the last is the move.
        action = luck.choice([each for each in mover.screen.actions if "swap" not in each])
        if action.startswith("answer") and luck.random() < 0.8:
            action = mover.screen.right_action
        if mover is sockets[0]:
            if not phone.button(action).first.is_visible():
                phone.choose(action.split(":")[0])
            phone.tap(action)
        else:
            phone.page.evaluate('console.timeStamp("from")')
            mover.send(action)
        role = "own move" if mover is sockets[0] else "watched move"
        phone.page.evaluate(_UNTIL_AT_REST, [version + 1, role])
        for socket in sockets:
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


class Family:
    """Lays tables on a server, and hands the first seat's device to a phone."""

    def __init__(self, server: Server, stack: ExitStack) -> None:
        program = find_chromium()
        if program is None:
            raise SystemExit("This part needs Chromium: `apt install chromium-headless-shell`.")
        playwright = stack.enter_context(sync_playwright())
        self.browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        self._server = server
        self._device = lambda: stack.enter_context(Device(server))

    def lobby(self, game: str) -> list[Device]:
        host = self._device().open_room(NAMES[0], game)
        guest = self._device().visit(host.link)
        guest.join(NAMES[1])
        return [host, guest]

    def table(self, game: str, state: object) -> list[Device]:
        devices = self.lobby(game)
        arrange(devices[0].do("start"), state)
        return devices

    def full_house(self) -> list[Device]:
        """Four players in a game, with the doors of both seasons open."""
        devices = [self._device() for _name in NAMES]
        devices[0].upload(json.dumps(house_after(24, len(NAMES), seasons=2)).encode())
        for device, name in zip(devices, NAMES, strict=True):
            device.visit(devices[0].link).join(name)
        devices[0].do("start")
        return devices

    @contextmanager
    def phone(self, device: Device) -> Iterator[Phone]:
        """A new one, which has seen no hint yet and so shows them all."""
        phone = Phone(self.browser, self._server.port, motion=True)
        with phone.context:
            phone.take_over(device)
            yield phone
        if phone.errors:
            raise RuntimeError(phone.errors)


def moves(server: Server, count: int, *, brief: bool) -> Iterator[tuple[str, Figures]]:
    with ExitStack() as stack:
        family = Family(server, stack)
        tables: dict[str, Callable[[], list[Device]]] = {
            "Raz dva": lambda: family.table("raz-dva", race.race(tap=("red", "blue")).state),
            "Ponožkožrouti": lambda: family.table("ponozkozrouti", hunt.deal()),
            "full house": family.full_house,
        }
        for name, lay in list(tables.items())[: 1 if brief else None]:
            devices = lay()
            with family.phone(devices[0]) as phone, traced(family.browser, phone) as played:
                hurry(phone.page, HASTE)
                phone.page.evaluate(_MARK_TAPS)
                play(phone, devices, count)
            roles = defaultdict(list)
            for move in played:
                roles[move.name].append(move)
            for role in sorted(roles):
                yield f"{name}, {role}", of_moves(roles[role])


def waiting(server: Server, seconds: float, *, brief: bool) -> Iterator[tuple[str, Figures]]:
    to_roll, to_run = race.race(tap=("red",)), hunt.hunt()
    with ExitStack() as stack:
        family = Family(server, stack)
        places: dict[str, Callable[[], Device]] = {
            "Raz dva, to roll": lambda: family.table("raz-dva", to_roll.state)[0],
            "to answer": lambda: family.table("raz-dva", to_roll.roll(5, "+", 3).state)[0],
            "watching": lambda: family.table("raz-dva", to_roll.state)[1],
            "Ponožkožrouti, to run": lambda: family.table("ponozkozrouti", to_run.state)[0],
            "lobby": lambda: family.lobby("raz-dva")[0],
        }
        for name, lay in list(places.items())[: 1 if brief else None]:
            with family.phone(lay()) as phone, traced(family.browser, phone) as waited:
                wait(phone, name, seconds)
            yield name, of_waiting(*waited)
