"""Where the rate limits count. The library's own storage goes by the wall clock, so a limit would
stay shut when that is put back."""

import time

from limits.storage import Storage

SWEEP_EVERY = 60.0


class Windows(Storage):
    def __init__(self) -> None:
        super().__init__()
        self._windows: dict[str, tuple[int, float]] = {}
        """Each key's count, and when it ends by the monotonic clock."""
        self._sweep_at = 0.0

    @property
    def base_exceptions(self) -> type[Exception]:
        return ValueError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = time.monotonic()
        if now >= self._sweep_at:
            self._sweep_at = now + SWEEP_EVERY
            self._windows = {each: kept for each, kept in self._windows.items() if kept[1] > now}
        count, ends = self._windows.get(key, (0, now))
        if ends <= now:
            count, ends = 0, now + expiry
        self._windows[key] = count + amount, ends
        return count + amount

    def get(self, key: str) -> int:
        count, ends = self._windows.get(key, (0, 0.0))
        return count if ends > time.monotonic() else 0

    def get_expiry(self, key: str) -> float:
        _count, ends = self._windows.get(key, (0, 0.0))
        return time.time() + max(ends - time.monotonic(), 0)

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._windows.clear()

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)
