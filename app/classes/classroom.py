"""What a class and each of its tables add to a room's document."""

from msgspec import Struct

from app.rooms.people import Device


class Classroom(Struct, frozen=True, omit_defaults=True):
    """The pupils are the room's players, and its link is the teacher's key."""

    name: str
    entrance: str
    """The token of the pupils' link."""
    badges: dict[int, int] = {}
    """Each pupil's picture."""
    size: int | None = None
    """While a lesson runs: the most that were to sit at one table."""
    paused: bool = False
    places: dict[int, str] = {}
    """The link of each dealt pupil's table."""


class ClassTable(Struct, frozen=True, omit_defaults=True):
    """Its players have their ids in the class, and their answers go to the class's records."""

    of: int
    """The class's id."""
    entrance: str
    number: int
    dealt_at: float
    paused: bool = False
    badges: dict[int, int] = {}
    former: tuple[Device, ...] = ()
    """Devices that have sat here, and so may be shown the way back."""
