"""Parsing an action, such as `age:red:5`, into a call: `ages.give(room, tap, "red", 5)`."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import chain, repeat
from typing import Any, NamedTuple, TypeVar

import msgspec

from app.rooms.changes import Change, Tap
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room

T = TypeVar("T")
Handler = Callable[..., Change | Room]
"""Takes the room, the tap, and one argument for each word after the verb."""


class Command(NamedTuple):
    handler: Handler
    arguments: Sequence[Any]

    def run(self, room: Room, tap: Tap) -> Change:
        outcome = self.handler(room, tap, *self.arguments)
        return outcome if isinstance(outcome, Change) else Change(outcome)


def parse(action: str, handlers: Mapping[str, Handler]) -> Command | None:
    """None for a verb with no handler. Each word gets the type of its parameter, or is refused."""
    verb, *words = action.split(":")
    if verb not in handlers:
        return None
    signature = _signature(handlers[verb])
    kinds = [parameter.annotation for parameter in signature.parameters.values()][2:]
    try:
        signature.bind("room", "tap", *words)
    except TypeError:
        raise RefusalError(Reason.ILLEGAL) from None
    return Command(handlers[verb], list(map(typed, words, chain(kinds, repeat(str)))))


def typed(word: str, kind: type[T]) -> T:
    try:
        return msgspec.convert(word, kind, strict=False)
    except msgspec.ValidationError:
        raise RefusalError(Reason.ILLEGAL) from None


_signature = cache(inspect.signature)
