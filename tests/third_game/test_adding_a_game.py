"""Pond is added to a copy of the project as docs/games.md says, with no other edit."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness.ports import LOOPBACK, free_port
from harness.server import USTOLU, environment
from harness.waiting import PATIENCE

pytestmark = pytest.mark.thorough

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Shared, so that its templates are compiled and its scripts bundled once."""
    copy, skipped = tmp_path_factory.mktemp("project"), shutil.ignore_patterns("node_modules")
    for name in (
        "app",
        "docs",
        "harness",
        "locales",
        "migrations",
        "scripts",
        "static",
        "templates",
        "tests",
    ):
        shutil.copytree(ROOT / name, copy / name, ignore=skipped)
    for name in ("package.json", "pyproject.toml"):
        shutil.copy(ROOT / name, copy)
    (copy / "node_modules").symlink_to(ROOT / "node_modules")

    shutil.copytree(HERE / "rules", copy / "app/games/pond")
    shutil.copytree(HERE / "templates", copy / "templates/pond")
    shutil.copytree(HERE / "static", copy / "static/pond")
    shutil.copy(HERE / "cs.po", copy / "locales/cs/pond.po")
    registry = copy / "app/games/registry.py"
    before, opening, games = registry.read_text().partition("_ALL: tuple[AnyGame, ...] = (")
    registry.write_text(f"{before}from app.games import pond\n{opening}pond.GAME, {games}")
    return copy


def run(project, *command, **env):
    options = {"capture_output": True, "text": True, "timeout": 4 * PATIENCE}
    return subprocess.run(command, cwd=project, env=environment(**env), **options)


def test_it_is_played_like_any_game_and_passes_the_shared_suite(project, tmp_path):
    files = (
        "tests/third_game/once_added.py",
        "tests/games/test_random_play.py",
        "tests/games/test_checks.py",
        "tests/test_catalogues.py",
        "tests/test_games_stay_in_their_folders.py",
        "tests/commands/test_demo.py",
        "tests/commands/test_simulate.py",
    )
    chosen = ("-k", "pond or once_added", "-v", f"--basetemp={tmp_path / 'inner'}")
    done = run(project, sys.executable, "-m", "pytest", *chosen, *files, PYTEST_ADDOPTS="")
    assert done.returncode == 0, done.stdout + done.stderr
    assert [name for name in files if f"{name}::" not in done.stdout] == []


def test_without_one_of_its_templates_the_server_says_which(project, tmp_path, stack):
    hints = project / "templates/pond/hints.html"
    stack.callback(hints.rename(tmp_path / hints.name).rename, hints)
    serve = ("serve", f"--host={LOOPBACK}", f"--port={free_port()}")
    done = run(project, *USTOLU, *serve, USTOLU_DATABASE_URL=f"sqlite:///{tmp_path / 'db'}")
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "The game pond lacks templates/pond/hints.html." in line
