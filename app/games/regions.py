"""A screen as small values, each of which is all that one macro draws.

Equal values give equal HTML, so what was drawn once is remembered. That shows nobody anything new:
only a device whose own view gives the same value can find it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import Struct

View_co = TypeVar("View_co", covariant=True)


class Region(Struct, frozen=True):
    """It must be hashable. It holds no player's name: its macro leaves a slot with `name_of`."""

    macro: ClassVar[str]
    """`floor.square` is the macro `square` in the game's `floor.html`."""


class Seen(Protocol[View_co]):
    """A game as one device may see it, without the names."""

    @property
    def view(self) -> View_co: ...
    @property
    def actions(self) -> tuple[str, ...]: ...
    @property
    def shared(self) -> bool: ...
    @property
    def meanwhile(self) -> Any: ...
    @property
    def jar(self) -> Any: ...


Regions = Mapping[str, Callable[..., Sequence[Region] | str]]
"""By the name of a macro of `play.html`: a function that takes its place, and its arguments."""
