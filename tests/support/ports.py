"""Ports for servers that must come back on the same one."""

import random
import socket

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
