"""Who is at a table."""

import math
import time
from collections.abc import Iterable

from app.rooms.people import Device
from app.store.visits import FURTHEST_AHEAD

AWAY_AFTER = 30.0
LONGEST_BEAT = 15.0
"""A page sends a heartbeat at least this often: see static/js/connection.js."""


def is_recent(moment: float, now: float) -> bool:
    """Whether somebody who was seen then is still here."""
    return now - AWAY_AFTER < moment <= now + FURTHEST_AHEAD


class Presence:
    def __init__(self) -> None:
        self.devices: frozenset[Device] = frozenset()
        self._seen: dict[Device, float] = {}
        self._left: dict[Device, float] = {}

    @property
    def sightings(self) -> Iterable[tuple[Device, float]]:
        return self._seen.items()

    @property
    def first_to_go(self) -> float:
        """When somebody will be away, unless they are seen again."""
        return min(self._seen.values(), default=math.inf) + AWAY_AFTER

    def leave(self, device: Device) -> None:
        """The next update finds the device away, and no sighting from before now brings it back."""
        now = time.time()
        self._left = {each: at for each, at in self._left.items() if is_recent(at, now)}
        self._left[device] = now
        self._seen.pop(device, None)

    def update(self, sightings: Iterable[tuple[Device, float]]) -> bool:
        """Takes in who was seen when, forgets who is away, and says if anybody came or went."""
        now = time.time()
        # When the clock goes back, everybody's time begins anew.
        self._seen = {
            device: moment if is_recent(moment, now) else now
            for device, moment in self._seen.items()
            if moment > now - AWAY_AFTER
        }
        for device, moment in sightings:
            if is_recent(moment, now) and moment > self._left.get(device, 0):
                self._seen[device] = max(moment, self._seen.get(device, 0))
        if self._seen.keys() == self.devices:
            return False
        self.devices = frozenset(self._seen)
        return True
