"""`serve --open`, for somebody who knows nothing of ports and clicks twice."""

import os
import socket
import sqlite3
import webbrowser
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from app.commands import browser, launch, opening
from app.settings import Settings
from harness.ports import LOOPBACK, free_port
from harness.server import USTOLU, client, ustolu
from harness.waiting import PATIENCE, until
from tests.support.desktop import Computer
from tests.support.sharing import far_device

OPEN = [*USTOLU, "serve", "--open"]


@pytest.fixture
def settings(tmp_path) -> Settings:
    return Settings(database_url=f"sqlite:///{tmp_path / 'ustolu.sqlite'}")


@pytest.fixture
def computer(tmp_path, stack, settings) -> Computer:
    computer = stack.enter_context(Computer(tmp_path))
    computer.env["USTOLU_DATABASE_URL"] = settings.database_url
    computer.env["PYTHONPATH"] = str(Path(__file__).parents[2])
    return computer


def keeping(settings: Settings) -> int:
    port = free_port()
    opening.on_database(settings.database_url, lambda database: launch.keep_port(database, port))
    return port


@pytest.mark.thorough
def test_two_starts_at_once_make_one_server_which_keeps_the_port_it_found(computer, settings):
    with socket.create_server((LOOPBACK, keeping(settings))) as taken:
        both = [computer.start(OPEN), computer.start(OPEN)]
        page, again = computer.pages(2)
        assert urlsplit(page).port > taken.getsockname()[1]
    assert page == again
    assert urlsplit(page).path.startswith("/owner/")
    (second,) = until(lambda: [s for s in both if s.process.poll() is not None], "one has ended")
    assert second.ends() == 0
    assert "already running" in second.said
    with client() as http:
        assert http.get(page).status_code == 200
    next(started for started in both if started is not second).stop()
    assert launch.choose_port(settings, LOOPBACK) == urlsplit(page).port


def test_it_shares_from_the_port_that_it_found_until_it_is_switched_off(
    computer, settings, stand_in, stack
):
    stack.enter_context(socket.create_server((LOOPBACK, keeping(settings))))
    started = computer.start(OPEN, "--share", USTOLU_CLOUDFLARED=str(stand_in.program))
    (page,) = computer.pages(1)
    until(lambda: "now reachable from the internet" in started.said, "the tunnel is open")
    grandma, owners = stack.enter_context(far_device(stand_in.host)), urlsplit(page).path
    assert grandma.http.post(f"{owners}/stop").status_code == 404
    grandma.open_room()
    with client() as http:
        assert http.post(f"{page}/stop").status_code == 200
    assert started.ends() == 0
    assert not stand_in.is_running()
    assert "Traceback" not in started.said
    assert owners.removeprefix("/owner/") not in repr(stand_in.runs)


@pytest.mark.thorough
def test_it_opens_a_server_that_was_started_the_plain_way(server, computer):
    done = ustolu(
        "serve",
        "--open",
        f"--host={LOOPBACK}",
        **computer.env | {"USTOLU_DATABASE_URL": server.database_url},
    )
    assert done.returncode == 0, done.stderr
    (page,) = computer.pages(1)
    assert page.startswith(f"{server.url}/owner/")


def test_a_port_that_was_asked_for_is_not_swapped(settings):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        arguments = ["serve", "--open", f"--host={LOOPBACK}", f"--port={port}"]
        done = ustolu(*arguments, USTOLU_DATABASE_URL=settings.database_url)
    assert done.returncode == 1
    assert f"Port {port} is in use" in done.stderr


def test_a_port_is_taken_if_another_program_would_answer_for_localhost(settings):
    port = keeping(settings)
    with socket.create_server((LOOPBACK, port)):
        assert launch.choose_port(settings, "127.0.0.2") > port


def test_a_port_that_a_public_address_leads_to_is_not_swapped(settings):
    port = keeping(settings)
    public = Settings(database_url=settings.database_url, public_url=f"http://{LOOPBACK}:{port}")
    with socket.create_server((LOOPBACK, port)):
        assert launch.choose_port(public, LOOPBACK) == port


def test_looking_for_a_running_server_migrates_nothing(settings, tmp_path):
    assert launch.running_page(settings) is None
    with closing(sqlite3.connect(tmp_path / "ustolu.sqlite")) as file:
        assert file.execute("SELECT name FROM sqlite_master").fetchall() == []


@pytest.mark.parametrize("env", [{}, {"DISPLAY": ":0"}])
def test_with_no_browser_it_says_where(monkeypatch, capsys, env):
    monkeypatch.setattr(os, "environ", env)
    monkeypatch.setattr(webbrowser, "open", lambda _url: False)
    browser.show("http://localhost:8000/owner/key", wait=PATIENCE)
    assert "Open http://localhost:8000/owner/key yourself" in capsys.readouterr().out
