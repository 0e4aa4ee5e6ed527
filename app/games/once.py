"""Works a thing out once for each position, however many seats and layers ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

State = TypeVar("State")
Answer = TypeVar("Answer")


def once(work: Callable[[State], Answer]) -> Callable[[State], Answer]:
    """The answer stays with the state, whose struct needs `dict=True`. It is never stored."""
    name = f"once {work.__qualname__}"

    @wraps(work)
    def remembered(state: State) -> Answer:
        known: dict[str, Answer] = state.__dict__
        if name not in known:
            known[name] = work(state)
        return known[name]

    return remembered
