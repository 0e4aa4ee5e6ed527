"""A tap, and the change that comes of it: the new room, and what else has to be stored."""

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from app.games.chance import Chance
from app.games.protocol import Colour
from app.learning.record import FirstAnswer
from app.rooms.people import Device, Who

if TYPE_CHECKING:
    from app.rooms.room import Room


class Tap(Struct, frozen=True):
    """Who asks for a change, and in what circumstances."""

    device: Device
    present: Set[Device]
    chance: Chance
    unlogged_chance: Chance
    """For bots and codes. The log keeps only the draws of `chance`, which a replay needs."""
    now: float
    utc_offset: int = 0
    """Seconds by which the device's clock is ahead of UTC."""
    version: int | None = None
    """The room's version on the screen that was tapped."""


class Effect(Struct, frozen=True):
    """Something that is stored together with the room. A change has one of each kind at most."""


class Move(Effect, frozen=True):
    """A line of the log. One with no seat begins or ends a game."""

    seat: Colour | None
    action: str
    events: Sequence[Any] = ()


class Finished(Effect, frozen=True):
    """What is stored of a match as it ends. Its options and its moves are in the log already."""

    game: str
    rules: int
    people: dict[Colour, Who]
    winners: tuple[Colour, ...]
    state: Any = None
    """Unknown for a match that ended before matches were stored."""


class Answered(Effect, frozen=True):
    person: int
    answer: FirstAnswer
    at: float
    """By the answering device's clock."""


class Relinked(Effect, frozen=True):
    token: str
    followers: frozenset[Device] = frozenset()
    """The devices that may be told the new link."""


class Erased(Effect, frozen=True):
    """Whose answers are to go, and whether their name goes too."""

    person: int
    name: bool = False


class RoomErased(Effect, frozen=True):
    """The room goes, with every row that belongs to it."""


E = TypeVar("E", bound=Effect)


class Change(Struct, frozen=True):
    room: "Room"
    effects: tuple[Effect, ...] = ()

    def effect(self, kind: type[E]) -> E | None:
        for each in self.effects:
            if isinstance(each, kind):
                return each
        return None

    def with_effect(self, new: Effect) -> "Change":
        """It replaces any other of its kind."""
        return Change(self.room, (*(e for e in self.effects if type(e) is not type(new)), new))
