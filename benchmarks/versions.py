"""The code that is measured: today's, and any commit's with its own packages and browser files."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.server import USTOLU, Server

ROOT = Path(__file__).parents[1]

# Each kind of draw has its own series, so that a version that draws something more, such as a
# longer code for a room, still deals the same tiles and rolls the same dice.
_WITH_SEEDED_LUCK = """
import functools, random, secrets
series = functools.cache(random.Random)
secrets.randbelow = lambda bound: series(bound).randrange(bound)
from app.cli import main
main()
"""


@dataclass(frozen=True)
class Version:
    name: str
    python: str

    def server(
        self, url: str, folder: Path, *, workers: int = 1, fork: bool = False, seeded: bool = False
    ) -> Server:
        # With -I, no `app` in the working directory or PYTHONPATH comes before its own.
        start = ["-c", _WITH_SEEDED_LUCK] if seeded else ["-m", "app"]
        command = USTOLU if self is TODAY and not seeded else [self.python, "-I", *start]
        return Server(url, folder, workers=workers, command=command, fork=fork)


TODAY = Version("today", sys.executable)


def of_commit(name: str) -> Version:
    """Sets it up in the user's cache the first time, which needs the internet."""
    commit = _git("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "ustolu-benchmark" / commit
    ready = folder / "ready"
    # Builds of Python differ in speed, so the commit must run on the one that today's code has.
    if not (ready.exists() and ready.read_text() == sys.version):
        shutil.rmtree(folder, ignore_errors=True)
        with tempfile.TemporaryDirectory() as scratch:
            _git("archive", f"--output={scratch}/code.zip", commit)
            shutil.unpack_archive(f"{scratch}/code.zip", folder)
        print(f"Setting up {name} in {folder}", file=sys.stderr)
        # Every commit's `serve` makes its environment and its browser files before all else.
        serve = [sys.executable, "scripts/serve", "--help"]
        subprocess.run(serve, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        ready.write_text(sys.version)
    return Version(name, str(folder / ".venv/bin/python"))


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"git {' '.join(arguments)}: {done.stderr.strip()}")
    return done.stdout.strip()
