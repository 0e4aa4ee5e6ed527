"""The benchmark still runs. This asserts no timing."""

import os
import subprocess
import sys
from pathlib import Path

PARTS = ("flat", "others", "human", "crowd", "aged", "answers", "children", "bots")


def briefly(parts, *arguments, **env):
    """The rows of the tables that it prints."""
    command = [sys.executable, "-m", "benchmarks", "--brief", "--runs=1", *arguments]
    command += [f"--part={part}" for part in parts]
    root = Path(__file__).parents[1]
    done = subprocess.run(command, cwd=root, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [line.strip("| ").split(" | ") for line in done.stdout.splitlines()]


def test_the_parts_report_their_figures(npm, postgres_programs, nginx_program):
    rows = briefly([*PARTS, "visit", "waiting"])
    named = {row[0] for row in rows}
    assert ["flat", "boardgame.io", "Raz dva", "Ponožkožrouti"] in rows
    others = ["one worker, with rematches", "two workers", "two, routed by nginx", "SQLite"]
    assert ["others", *others] in rows
    assert {*PARTS, "requests", "layouts/s", "moves/s, to the peer"} <= named
    assert {"CPU ms/move, to one worker", "proxy's CPU ms/move, apart"} <= named
    assert {figure for row in rows if row[0] == "dropped or stalled" for figure in row[1:]} == {"0"}


def test_a_phone_plays_the_same_moves_beside_a_commit(npm, tmp_path):
    # A checkout may have no history, and an install is slow. So this commit borrows our own.
    code = tmp_path / "code"
    (code / "scripts").mkdir(parents=True)
    (code / "scripts/serve").write_text(f"import os; os.symlink({sys.prefix!r}, '.venv')")
    git = {"GIT_DIR": str(code / ".git"), "GIT_WORK_TREE": str(code)}
    git |= {"GIT_CONFIG_GLOBAL": os.devnull}
    author = "-c user.name=Máma -c user.email=mama@example.org"
    for command in "init --initial-branch=old", "add .", f"{author} commit --message=Serve":
        subprocess.run(["git", *command.split()], cwd=code, env=os.environ | git, check=True)

    rows = briefly(["phone"], "--beside=old", XDG_CACHE_HOME=str(tmp_path), **git)

    moves = ("own move, old", "own move", "watched move, old", "watched move")
    assert ["phone", *(f"Raz dva, {move}" for move in moves)] in rows
    assert ["% of taps as today's", *["100"] * 4] in rows
    assert {"with a task over 50 ms", "all work by thread CPU, mean ms, to old"} <= {
        row[0] for row in rows
    }
    assert list(tmp_path.glob("ustolu-benchmark/*/.venv"))
