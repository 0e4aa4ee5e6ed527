"""What the parent reads and scans. Nothing here listens or connects: the addresses are made up."""

import io
import re
import sys

import pytest
import segno

from app.commands import browser
from app.commands import welcome as greeting

HOME, VPN = "192.168.1.20", "10.8.0.2"


class Console(io.TextIOWrapper):
    terminal = False

    def isatty(self) -> bool:
        return self.terminal


@pytest.fixture
def opened(monkeypatch) -> list[str]:
    """The addresses given to a browser."""
    addresses = []
    monkeypatch.setattr(browser, "show", addresses.append)
    return addresses


@pytest.fixture
def welcome(monkeypatch, opened):
    def printed(
        host="0.0.0.0",
        *,
        addresses=(HOME, VPN),
        public_url=None,
        encoding="utf-8",
        terminal=False,
        house="",
    ) -> str:
        console = Console(io.BytesIO(), encoding=encoding)
        console.terminal = terminal
        with monkeypatch.context() as patch:
            patch.setattr(greeting, "home_addresses", lambda: list(addresses))
            patch.setattr(sys, "stdout", console)
            greeting.welcome(host, 8000, public_url=public_url, owner_key="key", house=house)
        return console.buffer.getvalue().decode(encoding)

    return printed


def light_modules(printed: str) -> set[tuple[int, int]]:
    """Reads a code back from either way of drawing it."""
    rows = []
    for line in re.findall(r"^  ([█▀▄# ]+)$", printed, re.MULTILINE):
        if "#" in line:
            rows.append([cell == "#" for cell in line[::2]])
        else:
            rows += [[cell in "█▀" for cell in line], [cell in "█▄" for cell in line]]
    square = rows[: len(rows[0])]
    return {(y, x) for y, row in enumerate(square) for x, light in enumerate(row) if light}


def code_of(url: str) -> set[tuple[int, int]]:
    rows = segno.make_qr(url).matrix_iter(border=3)
    return {(y, x) for y, row in enumerate(rows) for x, dark in enumerate(row) if not dark}


@pytest.mark.parametrize("encoding", ["utf-8", "cp852", "cp1250", "ascii"])
def test_the_code_leads_to_the_home_network_on_any_console(welcome, encoding):
    printed = welcome(encoding=encoding)
    assert light_modules(printed) == code_of(f"http://{HOME}:8000/")
    assert f"same Wi-Fi can open http://{HOME}:8000/" in printed
    assert f"try http://{VPN}:8000/" in printed


def test_the_public_address_comes_before_any_other(welcome):
    printed = welcome(public_url="https://hry.example/stul")
    assert light_modules(printed) == code_of("https://hry.example/stul")
    assert HOME not in printed


def test_a_chosen_host_is_the_only_address_offered(welcome):
    printed = welcome("fd00::20")
    assert light_modules(printed) == code_of("http://[fd00::20]:8000/")
    assert HOME not in printed


def test_no_code_is_shown_that_no_phone_could_open(welcome):
    on_loopback, on_no_network = welcome("127.0.0.1"), welcome(addresses=())
    assert "Only this computer" in on_loopback
    assert "on no network" in on_no_network
    assert "█" not in on_loopback + on_no_network


@pytest.mark.parametrize(
    ("env", "terminal", "expected"),
    [
        ({"DISPLAY": ":0"}, True, ["http://localhost:8000/"]),
        ({"DISPLAY": ":0"}, False, []),
        ({"DISPLAY": ":0", "SSH_CONNECTION": "yes"}, True, []),
        ({}, True, []),
    ],
)
def test_a_browser_opens_only_for_somebody_at_a_desktop(
    welcome, opened, monkeypatch, env, terminal, expected
):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(browser.os, "environ", env)
    welcome(terminal=terminal)
    assert opened == expected


def test_on_a_terminal_at_home_the_code_leads_into_the_only_house(welcome):
    printed = re.sub(r"\x1b\[\d+m", "", welcome(terminal=True, house="abc"))
    assert light_modules(printed) == code_of(f"http://{HOME}:8000/r/abc")


@pytest.mark.parametrize(
    "where",
    [
        {"terminal": False},
        {"terminal": True, "public_url": "https://example.org"},
        {"terminal": True, "addresses": ["100.64.0.1"]},
    ],
)
def test_a_log_and_a_public_server_are_told_of_no_house(welcome, where):
    assert welcome(house="abc", **where) == welcome(**where)
