"""A page that is open on a room."""

import asyncio
import time

from app.live.presence import LONGEST_BEAT
from app.rooms.people import Device


class Watcher:
    """A page that waits for changes. Waking it never waits for its connection."""

    __slots__ = ("device", "heard_at", "news")

    def __init__(self, device: Device) -> None:
        self.device = device
        self.news = asyncio.Event()
        self.heard_at: float | None = None
        """Its last heartbeat, by the monotonic clock. A client that sends none is there for as
        long as it is connected."""

    def sighting(self, now: float) -> tuple[Device, float]:
        silent_for = time.monotonic() - self.heard_at if self.heard_at else 0
        return self.device, now - max(silent_for - LONGEST_BEAT, 0)
