"""The benchmark still runs. This asserts no timing."""

import subprocess
import sys
from pathlib import Path


def test_every_part_runs_briefly_and_reports_its_figures(npm, postgres_programs, nginx_program):
    command = [sys.executable, "-m", "benchmarks", "--brief", "--runs", "1"]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = [line.strip("| ").split(" | ") for line in done.stdout.splitlines()]
    assert ["flat", "boardgame.io", "Raz dva", "Ponožkožrouti"] in rows
    assert {"others", "human", "crowd", "aged", "bots"} <= {row[0] for row in rows}
    assert {"requests", "with a task over 50 ms", "layouts/s"} <= {row[0] for row in rows}
    assert ["others", "one worker, with rematches", "two workers", "two, routed by nginx", "SQLite"] in rows
    assert {"CPU for a move, to one worker", "proxy's CPU ms/move, apart"} <= {r[0] for r in rows}
    assert {figure for row in rows if row[0] == "dropped or stalled" for figure in row[1:]} == {"0"}
