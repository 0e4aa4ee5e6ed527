"""The bag, and how socks become pairs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from app.games.chance import Chance

Sock = Literal["stripes", "dots", "stars", "hearts", "zigzag", "rainbow", "boomerang"]
Pair = tuple[Sock, Sock]
Bag = Mapping[Sock, int]

ORDINARY: tuple[Sock, ...] = ("stripes", "dots", "stars", "hearts", "zigzag")
RAINBOWS: tuple[Sock, ...] = ("rainbow",) * 4
PAIRS_TO_WIN = 3
OF_A_KIND = 8
OF_A_KIND_TOGETHER = 12
"""More than usual, as monsters eat from the bag."""


def full_bag(*, boomerangs: bool, together: bool) -> dict[Sock, int]:
    """Without the rainbows, which join it after the deal."""
    kinds = ("boomerang" if boomerangs and kind == "zigzag" else kind for kind in ORDINARY)
    return dict.fromkeys(kinds, OF_A_KIND_TOGETHER if together else OF_A_KIND)


def draw(bag: Bag, count: int, chance: Chance) -> tuple[dict[Sock, int], tuple[Sock, ...]]:
    """The bag has no order: which sock comes is decided as it is drawn."""
    left, drawn = dict(bag), list[Sock]()
    for _ in range(min(count, sum(bag.values()))):
        sock = chance.choice([kind for kind, number in left.items() for _ in range(number)])
        left[sock] -= 1
        drawn.append(sock)
    return left, tuple(drawn)


def put_back(bag: Bag, socks: Iterable[Sock]) -> dict[Sock, int]:
    fuller = dict(bag)
    for sock in socks:
        fuller[sock] = fuller.get(sock, 0) + 1
    return fuller


def without(socks: Sequence[Sock], sock: Sock) -> tuple[Sock, ...]:
    first = socks.index(sock)
    return (*socks[:first], *socks[first + 1 :])


def pair_up(socks: Sequence[Sock], at_most: int) -> tuple[tuple[Pair, ...], tuple[Sock, ...]]:
    """The pairs that these socks make, oldest first, and the odd ones that are left."""
    pairs, odd = list[Pair](), tuple(socks)
    while len(pairs) < at_most and (pair := _next_pair(odd)):
        pairs.append(pair)
        odd = without(without(odd, pair[0]), pair[1])
    return tuple(pairs), odd


def matches(sock: Sock, odd: Sequence[Sock]) -> bool:
    return _next_pair((*odd, sock)) is not None


def best_for(odd: Sequence[Sock], among: Sequence[Sock]) -> Sock:
    """The first that makes a pair, or else the first."""
    return next((sock for sock in among if matches(sock, odd)), among[0])


def _next_pair(odd: Sequence[Sock]) -> Pair | None:
    ordinary = [sock for sock in odd if sock != "rainbow"]
    for sock in ordinary:
        if ordinary.count(sock) > 1:
            return sock, sock
    if "rainbow" in odd and len(odd) > 1:
        return "rainbow", ordinary[0] if ordinary else "rainbow"
    return None
