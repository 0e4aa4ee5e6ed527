"""The tags that a game's values are stored under."""

from collections.abc import Iterator

from msgspec import Struct, inspect, structs


def tagged(game) -> list[type[Struct]]:
    kinds = [game.state_type, game.event_type, game.memory_type]
    kinds += [game.legacy.campaign_type] if game.legacy else []
    return list(_within(inspect.multi_type_info(kinds), set()))


def _within(part, seen: set[type]) -> Iterator[type[Struct]]:
    if isinstance(part, inspect.StructType):
        if part.cls in seen:
            return
        seen.add(part.cls)
        if part.tag is not None:
            yield part.cls
    if isinstance(part, inspect.Type | inspect.Field):
        part = structs.astuple(part)
    if isinstance(part, tuple):
        for inner in part:
            yield from _within(inner, seen)
