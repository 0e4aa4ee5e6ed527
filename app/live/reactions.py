"""The reactions of a table's last few seconds, and which of them a page has had."""

import time
from collections import deque
from collections.abc import Iterable
from typing import Self

from app.games.protocol import Colour
from app.store.news import Reaction

FRESH_FOR = 10_000_000
"""Microseconds for which a reaction is delivered. They bridge the gap between two polls."""
MOST_KEPT = 200
_LONGEST_STAMP = 20


def _now() -> int:
    return time.time_ns() // 1000


def _is_fresh(stamp: int) -> bool:
    """A stamp far in the future is stale too: it is from before the clock went back."""
    return abs(_now() - stamp) <= FRESH_FOR


class Reactions(deque[Reaction]):
    def __init__(self) -> None:
        super().__init__(maxlen=MOST_KEPT)

    def new(self, name: str, seat: Colour | None) -> Reaction:
        # A coarse clock must not give two of them one stamp.
        stamp = max([_now(), *(other.stamp + 1 for other in self if _is_fresh(other.stamp))])
        return Reaction(stamp, name, seat)

    def add(self, reaction: Reaction) -> None:
        while self and not _is_fresh(self[0].stamp):
            self.popleft()
        # Just after a database failure, a worker also hears its own notification.
        if reaction not in self:
            self.append(reaction)


class Bookmark:
    """Which reactions a page has had. It lists their stamps, because workers hear of reactions in
    different orders. A page that polls carries it as text, from one worker to the next."""

    __slots__ = ("_had", "_since")

    def __init__(self) -> None:
        self._since = _now()
        self._had: tuple[int, ...] = ()

    @classmethod
    def read(cls, text: str) -> Self:
        """Any text that is no bookmark is a page that has just arrived."""
        bookmark, stamps = cls(), text.split("_")
        if all(stamp.isdecimal() and len(stamp) <= _LONGEST_STAMP for stamp in stamps):
            bookmark._since, bookmark._had = int(stamps[0]), tuple(map(int, stamps[1:]))
        return bookmark

    def __str__(self) -> str:
        return "_".join(map(str, (self._since, *self._had)))

    def take(self, reactions: Iterable[Reaction]) -> list[Reaction]:
        """Those that the page has not had yet."""
        self._since = since = self._since if _is_fresh(self._since) else _now() - FRESH_FOR
        had = {stamp for stamp in self._had if stamp > since and _is_fresh(stamp)}
        new = [
            each
            for each in reactions
            if each.stamp > since and _is_fresh(each.stamp) and each.stamp not in had
        ]
        self._had = (*had, *(each.stamp for each in new))
        return new
