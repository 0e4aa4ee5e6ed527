"""The real `ustolu`, in a process of its own, on loopback or on a test's own network."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from ipaddress import ip_address
from pathlib import Path
from typing import Self

import httpx
import psutil

from harness import forked, network
from harness.ports import LOOPBACK, free_port
from harness.waiting import PATIENCE, until

USTOLU = [sys.executable, "-m", "app"]


def environment(**extra: str) -> dict[str, str]:
    """Without the developer's own settings, which may name their real database."""
    return {name: text for name, text in os.environ.items() if "USTOLU_" not in name} | extra


def _may_fork(extra: Mapping[str, str]) -> bool:
    """Our settings are read after the imports. Any other variable may be read before."""
    return forked.POSSIBLE and all(name.startswith("USTOLU_") for name in extra)


def _code_of(command: Sequence[object]) -> str:
    """The Python that a fork would run in its place, if there is any."""
    match command:
        case [sys.executable, "-c", str(code)]:
            return code
    return forked.MAIN if command is USTOLU else ""


def ustolu(
    *arguments: str, command: Sequence[str] = USTOLU, **env: str
) -> subprocess.CompletedProcess[str]:
    """Runs a command that ends by itself."""
    line, code = [*command, *arguments], _code_of(command)
    if not (code and _may_fork(env)):
        return subprocess.run(
            line, env=environment(**env), capture_output=True, text=True, timeout=PATIENCE
        )
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        texts = list(map(os.fspath, arguments))
        with forked.Forked(texts, environment(**env), *outputs, code) as process:
            ending = process.wait(PATIENCE)
        return subprocess.CompletedProcess(line, ending, *(path.read_text() for path in outputs))


def client(**options: object) -> httpx.Client:
    """Plain HTTP on loopback needs no proxy, and no certificates, which are slow to load."""
    # Both ends would drop an idle connection after five seconds, and a request could come between.
    limits = httpx.Limits(keepalive_expiry=1)
    return httpx.Client(trust_env=False, verify=False, timeout=PATIENCE, limits=limits, **options)


def has_ended(pid: int) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


class Server:
    def __init__(
        self,
        database_url: str,
        folder: Path,
        *,
        workers: int = 1,
        command: Sequence[object] = USTOLU,
        fork: bool = False,
        flags: Sequence[str] = (),
        host: str = LOOPBACK,
        port: int | None = None,
        **env: str,
    ) -> None:
        """With `fork` it starts sooner where it can, but shares its memory and its hash seed."""
        self._code = _code_of(command)
        self._fork = bool(fork and self._code and _may_fork(env))
        self._command = command
        self._on_loopback = ip_address(host).is_loopback
        self.database_url = database_url
        self.port = port or free_port()
        self.url = f"http://{host}:{self.port}"
        self._log = folder / f"server-{host}-{self.port}.log"
        self._arguments = [f"--host={host}", f"--port={self.port}", f"--workers={workers}"]
        self._arguments += flags
        settings = {"USTOLU_BOT_DELAY": "0", "USTOLU_RATE_LIMITS": "false"} | env
        # No test may open a real tunnel, on a computer that could.
        settings.setdefault("USTOLU_CLOUDFLARED", os.devnull)
        self._env = environment(USTOLU_DATABASE_URL=database_url, **settings)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()

    @property
    def log(self) -> str:
        """All that it has printed, through every restart."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def owners_page(self) -> str:
        return re.search(r"/owner/\w+", self.log)[0]

    def start(self) -> None:
        """Also after a kill: the port and the database stay the same."""
        # Anywhere else it would announce its name on this computer's network.
        assert self._on_loopback or (network.is_inside() and not self._fork)
        arguments = ["serve", *self._arguments]
        with self._log.open("ab") as log:
            if self._fork:
                self.process = forked.Forked(arguments, self._env, self._log, self._log, self._code)
            else:
                command = [*self._command, *arguments]
                self.process = subprocess.Popen(command, env=self._env, stdout=log, stderr=log)

        def answers() -> bool:
            assert self.process.poll() is None, self.log
            return self.health() == 200

        try:
            until(answers, "the server answers")
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        """SIGKILL, for the workers too."""
        if self.process.poll() is None:
            parent = psutil.Process(self.process.pid)
            children = parent.children(recursive=True)
            for process in [parent, *children]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
            pids = [child.pid for child in children]
            until(lambda: all(map(has_ended, pids)), "its workers have let go of the port")

    def workers(self) -> list[psutil.Process]:
        """Where there are several."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):
                found += [child] if "spawn_main" in " ".join(child.cmdline()) else []
        return found

    def health(self) -> int | None:
        with client() as http, contextlib.suppress(httpx.TransportError):
            return http.get(f"{self.url}/healthz").status_code
        return None
