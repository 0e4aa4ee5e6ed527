"""Spoiling JSON a little, as a slip of the hand or a mischievous sibling would."""

import copy
import random
from collections.abc import Iterator, Sequence
from typing import Any

_ODD = (None, True, -1, 0, 1, 2, 7, 39, 10**30, 1.5, "", "a1", "z9", "<b>", "yellow", [], {})


def mutated(value: Any, others: Sequence[Any], luck: random.Random) -> Any:
    """With a part or two removed, repeated, made odd, or taken from one of the `others`."""
    root = [copy.deepcopy(value)]
    for _ in range(luck.choice((1, 1, 2))):
        # By depth, or a floor's many tiles would crowd out the few fields that matter most.
        holder, key, twin = root, 0, luck.choice(others)
        while _keys(holder[key]) and (holder is root or luck.random() < 0.65):
            holder = holder[key]
            key = luck.choice(_keys(holder))
            twin = twin[key] if key in _keys(twin) else None
        near = holder[key] + luck.choice((-1, 1)) if type(holder[key]) is int else twin
        new = luck.choice([twin, twin, near, luck.choice(_ODD), luck.choice([*_parts(value)])])
        match luck.randrange(8):
            case 0 if holder is not root:
                del holder[key]
            case 1 if holder is not root and isinstance(holder, list):
                holder.append(copy.deepcopy(holder[key]))
            case 1 if isinstance(holder, dict):
                holder[luck.choice(("yellow", "a1", "shown", "smelly", "home"))] = copy.deepcopy(
                    new
                )
            case _:
                holder[key] = copy.deepcopy(new)
    return root[0]


def _keys(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value)
    return list(range(len(value))) if isinstance(value, list) else []


def _parts(value: Any) -> Iterator[Any]:
    for key in _keys(value):
        yield key
        yield value[key]
        yield from _parts(value[key])
