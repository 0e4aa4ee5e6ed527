"""Tests wait for a condition, never for a time."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 30.0
"""Seconds. Generous, since only a failing test waits this long."""


def until(condition: Callable[[], T], what: str) -> T:
    """Gives the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return value


def at_once(deeds: Sequence[Callable[[], T]]) -> list[T]:
    """Does each in a thread of its own, all from the same instant, and waits for them."""
    ready = threading.Barrier(len(deeds))

    def do(deed: Callable[[], T]) -> T:
        ready.wait(PATIENCE)
        return deed()

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(do, deeds))
