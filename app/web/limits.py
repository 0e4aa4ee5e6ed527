"""How much one visitor may ask of a worker. docs/hosting.md lists these figures."""

from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.rooms.refusals import Reason, RefusalError, require
from app.web.visitors import Visitor

# A class of thirty shares one address, so each limit is tight for a device and wide for an address.
WRONG_CODES = parse("10/minute"), parse("300/15minutes")


class Limits:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._counter = FixedWindowRateLimiter(MemoryStorage())

    @contextmanager
    def guess(self, visitor: Visitor) -> Iterator[None]:
        """Only wrong guesses count. Once there are too many, a right one is refused as well."""
        keys = self._keys("code", visitor, WRONG_CODES)
        require(all(self._counter.test(*key) for key in keys), Reason.TOO_MANY_GUESSES)
        try:
            yield
        except RefusalError:
            for key in keys:
                self._counter.hit(*key)
            raise

    def _keys(
        self, name: str, visitor: Visitor, rates: tuple[RateLimitItem, RateLimitItem]
    ) -> list[tuple[RateLimitItem, str, str]]:
        if not self._enabled:
            return []
        # Whoever drops their cookie shares one device's allowance with all who do so there.
        device = visitor.device if visitor.known else f"none at {visitor.address}"
        return [(rates[0], name, device), (rates[1], name, visitor.address)]
