"""Phones in Chromium, and windows in WebKit and Firefox. An error in a page fails the test."""

import threading
from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from app.live.presence import AWAY_AFTER
from harness.device import Device
from harness.phone import CHROMIUM_FLAGS, SMALL, Phone, find_chromium
from harness.server import Server
from harness.waiting import PATIENCE
from harness.wifi import WiFi
from tests.support.engines import ENGINES, Window
from tests.support.thrift import PUT_THE_SPRITES_AWAY, UNPLUG_THE_LOUDSPEAKER

THRIFTY = [
    # With no memory for tiles, pages are styled, laid out and tapped as ever, but get no pixels.
    "--force-gpu-mem-available-mb=0",
    # A page that has made a sound is otherwise asked for more a hundred times a second.
    "--audio-buffer-size=8192",
]

expect.set_options(timeout=PATIENCE * 1000)


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def chromium() -> Iterator[Browser]:
    """Its screenshots are blank."""
    program = find_chromium() or pytest.skip(
        "Chromium is not installed. Get it with `apt install chromium`, or put it on the PATH."
    )
    flags = [*CHROMIUM_FLAGS, *THRIFTY]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=flags) as browser,
    ):
        yield browser


@pytest.fixture(scope="package")
def painting_chromium(chromium) -> Iterator[Browser]:
    launch = chromium.browser_type.launch
    with launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS) as browser:
        yield browser


@pytest.fixture
def wifi(server, stack) -> WiFi:
    return stack.enter_context(WiFi(server))


@pytest.fixture
def phone(request, chromium, stack) -> Iterator[Callable[..., Phone]]:
    """A phone that carries on as a device, or a new one at a server's home page.

    It opens a `path` under the room or the home page, or with `None` nothing yet, and runs a
    `script` before each page's own. A test of pixels asks for a `painted` one, and a test of
    sounds for an `audible` one. One that must act within a moment asks for the `clock_stopped`.
    """
    phones: list[Phone] = []

    def new(
        device: Device | None = None,
        *,
        server: Server | None = None,
        wifi: WiFi | None = None,
        painted: bool = False,
        audible: bool = False,
        clock_stopped: bool = False,
        path: str | None = "",
        script: str = "",
        **options,
    ) -> Phone:
        reached = wifi or server or (device.server if device else request.getfixturevalue("server"))
        browser = request.getfixturevalue("painting_chromium") if painted else chromium
        phone = Phone(browser, reached.port, **options)
        phone.may_lose_connection = wifi is not None
        phones.append(phone)
        stack.callback(phone.context.close)
        if clock_stopped:
            phone.stop_the_clock()
        spared = PUT_THE_SPRITES_AWAY * (not painted) + UNPLUG_THE_LOUDSPEAKER * (not audible)
        phone.context.add_init_script(spared + script)
        if path is not None and device:
            phone.take_over(device, path)
        elif path is not None:
            phone.page.goto(phone.origin + path)
        return phone

    yield new
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def stay(stack) -> Callable[..., None]:
    """Keeps devices at the table however long the test takes. Others are soon shown as away."""

    def keep(*devices: Device) -> None:
        over = threading.Event()

        def show_up() -> None:
            while not over.wait(AWAY_AFTER / 3):
                for device in devices:
                    device.post("poll")

        thread = threading.Thread(target=show_up)
        thread.start()
        stack.callback(thread.join)
        stack.callback(over.set)

    return keep


@pytest.fixture(params=["webkit", pytest.param("firefox", marks=pytest.mark.optional)])
def engine(request) -> str:
    """Runs a test in both. `@pytest.mark.parametrize("engine", ["webkit"])` picks one."""
    return request.param


@pytest.fixture
def window(engine, stack, tmp_path_factory, monkeypatch) -> Iterator[Callable[..., Window]]:
    """A browser of its own that carries on as a device. It takes seconds to start."""
    if not ENGINES[engine].find():
        pytest.skip(ENGINES[engine].if_missing)
    # Selenium is to download nothing, and to talk to its drivers directly.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("no_proxy", "*")
    windows: list[Window] = []

    def new(device: Device, *, size=SMALL, motion: bool = False, language: str = "cs") -> Window:
        started = ENGINES[engine].start(tmp_path_factory.mktemp(engine), size, motion)
        windows.append(Window(stack.enter_context(started), size))
        windows[-1].take_over(device, language)
        return windows[-1]

    yield new
    assert [error for window in windows for error in window.errors] == []
