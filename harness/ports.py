"""Ports for servers that must come back on the same one."""

import random
import socket
import subprocess

from harness.waiting import until

LOOPBACK = "127.0.0.1"


def free_port() -> int:
    """From below the range that the system hands out, so nothing takes it during a restart."""
    for port in random.SystemRandom().sample(range(10_000, 32_000), 20):
        with socket.socket() as probe:
            try:
                probe.bind((LOOPBACK, port))
            except OSError:
                continue
            return port
    raise OSError("found no free port")


def until_it_listens(process: subprocess.Popen, port: int) -> None:
    """Ends the process if it never does."""

    def listens() -> bool:
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, port)) == 0

    try:
        until(listens, f"{process.args[0]} listens")
    except BaseException:
        process.kill()
        raise
