"""Phones in the system's Chromium. An error in a console fails the test."""

from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Browser, sync_playwright

from tests.support.device import Device
from tests.support.phone import CHROMIUM_FLAGS, Phone, find_chromium
from tests.support.wifi import WiFi


@pytest.fixture
def database() -> str:
    """A page cannot tell the databases apart, so one will do unless a test asks for both."""
    return "sqlite"


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def chromium() -> Iterator[Browser]:
    program = find_chromium() or pytest.skip(
        "Chromium is not installed. Get it with `apt install chromium`, or put it on the PATH."
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def wifi(server, stack) -> WiFi:
    return stack.enter_context(WiFi(server))


@pytest.fixture
def phone(request, chromium, stack) -> Iterator[Callable[..., Phone]]:
    """A phone that carries on as a device, or a new one at the shared server's home page."""
    phones: list[Phone] = []

    def new(device: Device | None = None, *, wifi: WiFi | None = None, **options) -> Phone:
        reached = wifi or (device.server if device else request.getfixturevalue("server"))
        phone = Phone(chromium, reached.port, **options)
        phone.may_lose_connection = wifi is not None
        phones.append(phone)
        stack.callback(phone.context.close)
        if device:
            phone.take_over(device)
        else:
            phone.page.goto(phone.origin)
        return phone

    yield new
    assert [error for phone in phones for error in phone.errors] == []
