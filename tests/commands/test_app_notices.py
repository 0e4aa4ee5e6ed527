"""A parent who double-clicked has no terminal, and is told in a window what went wrong."""

import os
import sqlite3
import sys
import webbrowser
from contextlib import closing

import pytest

from app.commands import browser, launch, opening
from app.commands.errors import CommandError
from app.desktop import notices, surroundings, trouble
from app.store import houses
from harness.waiting import PATIENCE


@pytest.fixture
def window(tmp_path, monkeypatch):
    """What a stand-in for zenity was asked to show, on a desktop with nothing else."""
    program, shown = tmp_path / "zenity", tmp_path / "shown"
    program.write_text(f"#!/bin/sh\necho \"$@\" > '{shown}'\n")
    program.chmod(0o755)
    for name in ("SSH_CONNECTION", "BROWSER", "LANGUAGE", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"PATH": str(tmp_path), "DISPLAY": ":0", "LC_ALL": "en_GB.UTF-8"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(surroundings, "has_terminal", lambda: False)
    return lambda: shown.read_text(encoding="utf-8")


def test_an_older_app_asks_for_the_newer_one_in_czech_and_english(window, tmp_path):
    url = f"sqlite:///{tmp_path / 'ustolu.sqlite'}"
    opening.on_database(url, houses.owner_key)
    with closing(sqlite3.connect(tmp_path / "ustolu.sqlite")) as file, file:
        file.execute("UPDATE alembic_version SET version_num = 'tomorrow'")
    with pytest.raises(CommandError) as refused:
        opening.on_database(url, houses.owner_key)
    notices.show(trouble.explain(refused.value))
    assert "Spusť tu novější." in window()
    assert "Start the newer one." in window()


def test_a_copy_that_does_not_answer_is_explained(window, tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "PATIENCE", 0)
    monkeypatch.setenv("USTOLU_DATABASE_URL", url := f"sqlite:///{tmp_path / 'ustolu.sqlite'}")
    with opening.served(url, "nowhere"):
        assert launch.running_page(opening.settings()) is None
        with pytest.raises(CommandError) as refused, opening.served(url, "elsewhere"):
            pass
    notices.show(trouble.explain(refused.value))
    assert "jiné U stolu, které neodpovídá" in window()


def test_a_slovak_computer_is_told_in_slovak(window, monkeypatch):
    monkeypatch.setenv("LC_ALL", "sk_SK.UTF-8")
    notices.show(trouble.explain(ImportError("no libssl")))
    assert "U stolu sa nepodarilo spustiť." in window()


def test_an_app_that_has_lost_its_catalogues_still_says_something(window, tmp_path, monkeypatch):
    monkeypatch.setattr(trouble.folders, "LOCALES", tmp_path / "gone")
    notices.show(trouble.explain(ImportError("no libssl")))
    assert "U stolu could not start." in window()
    assert "ImportError: no libssl" in window()


def test_a_terminal_stays_open_until_the_notice_has_been_read(window, monkeypatch, capsys):
    on_screen = []
    monkeypatch.setattr(surroundings, "has_terminal", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: on_screen.append(capsys.readouterr().err))
    notices.show(trouble.explain(OSError()))
    assert "nepodařilo spustit" in on_screen[0]


def test_with_no_browser_a_window_says_where(window, monkeypatch):
    monkeypatch.setattr(webbrowser, "_tryorder", [])
    monkeypatch.setattr(webbrowser, "_browsers", {})
    notices.stand_in_for_a_browser(trouble.no_browser)
    browser.show("http://localhost:8000/owner/key", wait=PATIENCE)
    assert "Otevři v prohlížeči" in window()
    assert "http://localhost:8000/owner/key" in window()


def test_programs_that_it_starts_do_not_get_its_libraries(monkeypatch):
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/app/_internal"})
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    surroundings.settle()
    assert "LD_LIBRARY_PATH" not in os.environ
