"""Two ways for a template to draw less often: to remember a macro, and to leave a slot."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from jinja2 import Environment
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from app.games.protocol import Colour

KEPT_OF_A_MACRO = 2048
KEPT_OF_A_GAME = 16_384
"""Regions, and as many events: about 25 MB in all."""
SHORT_NAME = 16
_EDGE = "<!SLOT!"


def kept(macro: Macro) -> Callable[..., str]:
    """The macro, remembering what it has drawn from each set of arguments. It is shared by all
    rooms, so it is for what lies open on any table: no name, and no secret."""
    return lru_cache(KEPT_OF_A_MACRO, typed=True)(macro)


def slot(name: str) -> Markup:
    """A place for HTML that comes later. Nobody's text can look like one, as `<` is escaped."""
    return Markup(f"{_EDGE}{name}{_EDGE}")


def name_of(colour: Colour, short: bool = False) -> Markup:
    return slot(f"short name {colour}" if short else f"name {colour}")


def for_name_slots(env: Environment, names: Mapping[Colour, str]) -> dict[str, str]:
    slots = {}
    for colour, name in names.items():
        short = env.call_filter("truncate", name, [SHORT_NAME], {"end": "…", "leeway": 0})
        slots[f"name {colour}"] = str(escape(name))
        slots[f"short name {colour}"] = str(escape(short))
    return slots


class Slotted:
    """HTML with slots, to be filled again and again."""

    __slots__ = ("_pieces",)

    def __init__(self, html: str) -> None:
        self._pieces = html.split(_EDGE)

    def filled(self, slots: Mapping[str, str]) -> str:
        pieces = self._pieces.copy()
        pieces[1::2] = map(slots.__getitem__, pieces[1::2])
        return "".join(pieces)
