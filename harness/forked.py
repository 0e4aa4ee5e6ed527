"""`ustolu` in a process forked from one that has done the imports, which are most of its start."""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

POSSIBLE = "forkserver" in multiprocessing.get_all_start_methods()
MAIN = "from app.cli import main; main()"


def _run(
    code: str, arguments: Sequence[str], env: Mapping[str, str], stdout: Path, stderr: Path
) -> None:
    for path, stream in (stdout, sys.stdout), (stderr, sys.stderr):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    # uvicorn's workers open it again by its number, which multiprocessing has changed.
    os.dup2(sys.stdin.fileno(), 0)
    sys.stdin = os.fdopen(0)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    tempfile.tempdir = None
    sys.argv = ["ustolu", *arguments]
    exec(code, {})


class Forked:
    """As much of `subprocess.Popen` as the tests use. Python's own variables have no effect."""

    def __init__(
        self,
        arguments: Sequence[str],
        env: Mapping[str, str],
        stdout: Path,
        stderr: Path,
        code: str = MAIN,
    ) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["harness.preloaded"])
        self._process = context.Process(target=_run, args=(code, arguments, env, stdout, stderr))
        self._process.start()
        self.pid = self._process.pid

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()
        self.wait()

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (code := self.poll()) is None:
            raise subprocess.TimeoutExpired("ustolu", timeout)
        return code

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)
