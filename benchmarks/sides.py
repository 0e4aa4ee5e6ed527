"""The two servers, each on a new database, and what the operating system says of them."""

import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

from harness.nginx import Nginx
from harness.ports import LOOPBACK, free_port
from harness.server import Server, environment
from harness.waiting import until

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Running:
    side: str
    """Names the module in load/ that speaks to it."""
    url: str
    pids: tuple[int, ...]
    proxy_pid: int | None = None


@cache
def install_packages() -> None:
    """The peer's and the load generator's."""
    flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    npm = [shutil.which("npm") or "npm", "install", *flags]
    subprocess.run(npm, cwd=HERE, stdout=subprocess.DEVNULL, check=True)


@contextmanager
def ours(started: AbstractContextManager[Server]) -> Iterator[Running]:
    with started as server:
        yield Running("ours", server.url, (server.process.pid,))
        _require_no_traceback(server)


@contextmanager
def routed(database_url: str, folder: Path, nginx: str, *, fork: bool = False) -> Iterator[Running]:
    """Two servers behind the manual's recipe."""
    with (
        Server(database_url, folder, fork=fork) as one,
        Server(database_url, folder, fork=fork) as other,
    ):
        port = free_port()
        with Nginx(nginx, folder, port, one.port, other.port, prefix="") as proxy:
            pids = (one.process.pid, other.process.pid)
            yield Running("ours", f"http://{LOOPBACK}:{port}", pids, proxy.pid)
        _require_no_traceback(one, other)


def _require_no_traceback(*servers: Server) -> None:
    for server in servers:
        if "Traceback" in server.log:
            raise RuntimeError(server.log)


@contextmanager
def theirs(database_url: str) -> Iterator[Running]:
    install_packages()
    port = free_port()
    command = ["node", str(HERE / "peer/server.js"), str(port), database_url]
    with subprocess.Popen(command, env=environment(NODE_ENV="production")) as process:

        def answers() -> bool:
            with socket.socket() as probe:
                return probe.connect_ex((LOOPBACK, port)) == 0

        try:
            until(answers, "boardgame.io answers")
            yield Running("theirs", f"http://{LOOPBACK}:{port}", (process.pid,))
        finally:
            process.kill()


def cpu_seconds(pid: int) -> float:
    """Of a process and all its children, also those that have ended."""
    total = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def resident_bytes(pid: int) -> int:
    return sum(process.memory_info().rss for process in _family(pid))


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]
