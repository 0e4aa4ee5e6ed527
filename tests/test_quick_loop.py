"""Tests sort themselves into the quick loop or out of it."""

import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """import pytest

@pytest.fixture
def chromium(): ...
@pytest.fixture
def phone(chromium): ...

def test_rule(): ...
def test_page(phone): ...
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_route(database): ...
@pytest.mark.faults
def test_kill(): ...
"""
QUICK = ["rule", "route[sqlite]"]


@pytest.mark.parametrize(
    ("arguments", "chosen"),
    [
        (["--quick"], QUICK),
        (["-m", "browser or postgresql"], ["page", "route[postgresql]"]),
        ([], [*QUICK, "page", "route[postgresql]", "kill"]),
    ],
)
def test_what_is_chosen(tmp_path, arguments, chosen):
    (tmp_path / "test_some.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "-q", "--collect-only", "--disable-plugin-autoload"]
    command += ["-p", "tests.support.quick", tmp_path, *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    found = [line.partition("::test_")[2] for line in done.stdout.splitlines() if "::" in line]
    assert sorted(found) == sorted(chosen), done.stdout + done.stderr
