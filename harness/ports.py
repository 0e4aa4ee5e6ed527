"""Ports for servers that must come back on the same one."""

import random
import socket
import subprocess
from collections import deque
from contextlib import suppress

from harness.waiting import until

LOOPBACK = "127.0.0.1"

_claims: deque[socket.socket] = deque()
"""The latest ports are held for UDP, which keeps other test processes from choosing them."""
_MOST_CLAIMS = 30
_FIRST = 10_081
"""Browsers refuse port 10080."""


def free_port() -> int:
    """From below the range that the system hands out, so nothing takes it during a restart."""
    for port in random.SystemRandom().sample(range(_FIRST, 32_000), 20):
        _claims.append(claim := socket.socket(type=socket.SOCK_DGRAM))
        if len(_claims) > _MOST_CLAIMS:
            _claims.popleft().close()
        with socket.socket() as probe, suppress(OSError):
            claim.bind((LOOPBACK, port))
            probe.bind((LOOPBACK, port))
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
