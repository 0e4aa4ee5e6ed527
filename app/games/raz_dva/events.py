"""What happens in a race, in order, for animation and narration."""

from msgspec import Struct

from app.games.protocol import Colour
from app.games.raz_dva.board import Parity
from app.games.raz_dva.dice import Sum


class Happening(Struct, frozen=True, tag=str.lower):
    seat: Colour


class Rolled(Happening, frozen=True):
    """Three faces are a sum; one is a number die or the action die."""

    faces: tuple[str, ...]


class Tied(Happening, frozen=True):
    """`seat` is the first of the `rivals` who roll again for who starts."""

    rivals: tuple[Colour, ...]


class Starts(Happening, frozen=True):
    pass


class Missed(Happening, frozen=True):
    """A wrong answer. Only its own seat hears of it."""

    misses: int


class Solved(Happening, frozen=True):
    sum: Sum
    result: int


class Sorted(Happening, frozen=True):
    """The number is known to be even or odd, and so whether it matches the stone."""

    number: int
    parity: Parity
    matches: bool


class Walked(Happening, frozen=True):
    path: tuple[int, ...]
    backwards: bool


class Stayed(Happening, frozen=True):
    pass


class Slid(Happening, frozen=True):
    """Along a shortcut."""

    to: int


class Caught(Happening, frozen=True):
    pass


class Freed(Happening, frozen=True):
    pass


class Carried(Happening, frozen=True):
    """By the dragonfly, to the exit."""

    to: int


class Home(Happening, frozen=True):
    place: int


Event = (
    Rolled | Tied | Starts | Missed | Solved | Sorted | Walked | Stayed | Slid | Caught | Freed
    | Carried | Home
)  # fmt: skip
