"""How much one visitor may ask of a worker. docs/settings.md lists these figures."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Hashable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from ipaddress import ip_network
from weakref import WeakValueDictionary

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.rooms.refusals import Reason, RefusalError, require
from app.server import open_files
from app.web.guards import concurrency
from app.web.guards.visitors import Visitor

LARGEST_FORM = 16 * 1024

# For a device, and for an address. A school of 1,000 devices shares one address.
WRONG_CODES = parse("10/minute"), parse("400/15minutes")
NEW_ROOMS = parse("20/10minutes"), parse("300/hour")
FORMS = parse("300/10seconds"), parse("20000/10seconds")
ASKS_FOR_A_HOUSE = parse("5/10minutes"), parse("20/hour")

# For an address. A school's typos come in a few waves, and a guesser goes on all day.
WRONG_CODES_IN_A_DAY = parse("1500/day")

# For a device, and for a room. static/js/reactions.js keeps a page within the first.
REACTIONS = parse("10/5seconds"), parse("30/5seconds")

MESSAGES, MESSAGE_SECONDS = 100, 5
# A page that reconnects may hold a socket, a poll, and a poll that it has given up.
SOCKETS = {"device": 30, "room": 100, "address": 4000, "worker": 20_000}

_CLOCK_WENT_BACK = 30.0

_Key = tuple[RateLimitItem, str, str]


class Limits:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._counted_at = 0.0
        self._under_way = Counter[Hashable]()
        self._places = WeakValueDictionary[str, asyncio.Semaphore]()
        self._guess_ended = asyncio.Event()
        # Where the system allows few connections, one address must still leave some to the rest.
        self._sockets = SOCKETS | {"address": min(SOCKETS["address"], open_files.allowed() // 2)}

    @property
    def _counter(self) -> FixedWindowRateLimiter:
        """Its windows end by the wall clock. When that is put back, all counts start afresh, or a
        limit would stay shut until the clock had caught up."""
        before, self._counted_at = self._counted_at, time.time()
        if self._counted_at < before - _CLOCK_WENT_BACK:
            self._limiter.storage.reset()
        return self._limiter

    def turn(self, visitor: Visitor) -> concurrency.Turn:
        if not self.enabled:
            return concurrency.Turn(None)
        places = asyncio.Semaphore(concurrency.AT_ONCE)
        return concurrency.Turn(self._places.setdefault(_network(visitor), places))

    def allows_form(self, visitor: Visitor) -> bool:
        return all(self._counter.hit(*key) for key in self._keys("form", visitor, FORMS))

    def allows_ask(self, visitor: Visitor) -> bool:
        return all(self._counter.hit(*key) for key in self._keys("ask", visitor, ASKS_FOR_A_HOUSE))

    def count_new_room(self, visitor: Visitor) -> None:
        keys = self._keys("room", visitor, NEW_ROOMS)
        require(all(self._counter.hit(*key) for key in keys), Reason.TOO_MANY_ROOMS)

    def count_reaction(self, visitor: Visitor, token: str) -> None:
        """What a device sends past its own limit takes nothing from the others."""
        keys = zip(REACTIONS, (visitor.device, token), strict=True)
        fits = (self._counter.hit(rate, "reaction", whose) for rate, whose in keys)
        require(not self.enabled or all(fits), Reason.TOO_MANY_REACTIONS)

    @asynccontextmanager
    async def guess_in_turn(self, visitor: Visitor) -> AsyncIterator[None]:
        """As `guess`, but waits while guesses that may yet prove right hold the last tries."""
        keys = self._guess_keys(visitor)
        while any(self._under_way[key] and not self._has_a_try_left(key) for key in keys):
            self._guess_ended.clear()
            await self._guess_ended.wait()
        with self.guess(visitor):
            yield

    @contextmanager
    def guess(self, visitor: Visitor) -> Iterator[None]:
        """Only wrong guesses count. Once there are too many, a right one is refused as well."""
        keys = self._guess_keys(visitor)
        require(all(map(self._has_a_try_left, keys)), Reason.TOO_MANY_GUESSES)
        try:
            with self._counted(keys):
                yield
        except RefusalError:
            for key in keys:
                self._counter.hit(*key)
            raise
        finally:
            self._guess_ended.set()

    @contextmanager
    def socket(self, visitor: Visitor, token: str) -> Iterator[None]:
        """A place among the open sockets and waiting polls."""
        whose = {
            "device": visitor.device,
            "room": token,
            "address": _network(visitor),
            "worker": "",
        }
        keys = list(whose.items()) if self.enabled else []
        require(
            all(self._under_way[key] < self._sockets[key[0]] for key in keys),
            Reason.TOO_MANY_SOCKETS,
        )
        with self._counted(keys):
            yield

    @contextmanager
    def _counted(self, keys: Sequence[Hashable]) -> Iterator[None]:
        self._under_way.update(keys)
        try:
            yield
        finally:
            for key in keys:
                self._under_way[key] -= 1
                if not self._under_way[key]:
                    del self._under_way[key]

    def _has_a_try_left(self, key: _Key) -> bool:
        """Guesses that are still being looked up count too, or many at once would get through."""
        return self._counter.test(*key, cost=1 + self._under_way[key])

    def _guess_keys(self, visitor: Visitor) -> list[_Key]:
        return self._keys("code", visitor, (*WRONG_CODES, WRONG_CODES_IN_A_DAY))

    def _keys(self, name: str, visitor: Visitor, rates: Sequence[RateLimitItem]) -> list[_Key]:
        """The first rate is the device's, and the others are its address's."""
        if not self.enabled:
            return []
        of_device = [(rates[0], name, visitor.device)] if visitor.known else []
        return [*of_device, *((rate, name, _network(visitor)) for rate in rates[1:])]


class MessageRate:
    """One socket's rate of messages. It goes with the socket, so nothing has to sweep it."""

    __slots__ = ("_count", "_since")

    def __init__(self) -> None:
        self._count, self._since = 0, 0.0

    def is_too_much(self) -> bool:
        now = time.monotonic()
        if now - self._since > MESSAGE_SECONDS:
            self._count, self._since = 0, now
        self._count += 1
        return self._count > MESSAGES


def _network(visitor: Visitor) -> str:
    """One home has a whole /64 of IPv6 addresses."""
    if "." in visitor.address:
        return visitor.address
    try:
        return str(ip_network(f"{visitor.address}/64", strict=False))
    except ValueError:
        return visitor.address
