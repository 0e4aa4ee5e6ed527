"""A parent's computer: an empty home folder, and a browser that only notes what it is given."""

import contextlib
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from harness.ports import LOOPBACK
from harness.waiting import PATIENCE, until


@dataclass
class Started:
    process: subprocess.Popen
    log: Path

    @property
    def said(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def ends(self) -> int:
        return self.process.wait(PATIENCE)

    def stop(self) -> None:
        self.process.terminate()
        assert self.ends() == 0, self.said


class Computer:
    """Its PATH holds no program at all."""

    def __init__(self, folder: Path) -> None:
        self.home = folder / "Žofie Nováková"
        self.home.mkdir()
        self._folder = folder
        self._started: list[Started] = []
        self._pages = folder / "pages"
        self._pages.touch()
        self.browsers_environment = folder / "environment"
        browser = folder / "browser"
        browser.write_text(
            f"#!/bin/sh\nexport -p > '{self.browsers_environment}'\n"
            f"echo \"$1\" >> '{self._pages}'\n"
        )
        browser.chmod(0o755)
        self.env = {"HOME": str(self.home), "PATH": str(self.home), "BROWSER": str(browser)}
        self.env |= {"TMPDIR": str(self.home), "USTOLU_BOT_DELAY": "0"}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for started in self._started:
            with contextlib.suppress(ProcessLookupError):
                started.process.kill()
            started.process.wait()

    def start(self, command: Sequence[object], *arguments: str, **env: str) -> Started:
        log = self._folder / f"start-{len(self._started)}.log"
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*command, f"--host={LOOPBACK}", *arguments],
                cwd=self.home,
                env=self.env | env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        self._started.append(Started(process, log))
        return self._started[-1]

    def pages(self, count: int) -> list[str]:
        """All that the browser has been given, once there are so many."""

        def enough() -> list[str] | None:
            over = all(started.process.poll() is not None for started in self._started)
            pages = self._pages.read_text().splitlines()
            assert len(pages) >= count or not over, self._started[-1].said
            return pages if len(pages) >= count else None

        return until(enough, f"the browser has opened {count} pages")
