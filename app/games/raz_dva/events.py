"""What happens in a race, in order, for animation and narration."""

from msgspec import Struct

from app.games.protocol import Colour
from app.games.raz_dva.board import Parity
from app.games.raz_dva.dice import Sum


class Happening(Struct, frozen=True):
    """Tags are stored in the move log, so they stay when a class is renamed."""

    seat: Colour


class Rolled(Happening, frozen=True, tag="rolled"):
    """Three faces are a sum; one is a number die or the action die."""

    faces: tuple[str, ...]


class Tied(Happening, frozen=True, tag="tied"):
    """`seat` is the first of the `rivals` who roll again for who starts."""

    rivals: tuple[Colour, ...]


class Starts(Happening, frozen=True, tag="starts"):
    pass


class Missed(Happening, frozen=True, tag="missed"):
    """A wrong answer. Only its own seat hears of it."""

    misses: int


class Helped(Happening, frozen=True, tag="helped"):
    """A child asks how it is done. Only their own seat hears of it."""


class Asked(Happening, frozen=True, tag="asked"):
    """In place of `Rolled`, at a level that does not show the dice."""

    question: str


class Offered(Happening, frozen=True, tag="offered"):
    """Three number dice and a sign to pick from. No faces at a level that does not show them."""

    faces: tuple[str, ...]


class Picked(Happening, frozen=True, tag="picked"):
    """In place of `Rolled`, for the pair that was picked."""

    faces: tuple[str, ...]


class Laid(Happening, frozen=True, tag="laid"):
    faces: tuple[str, ...]


class Hopped(Happening, frozen=True, tag="hopped"):
    to: int
    count: int


class Solved(Happening, frozen=True, omit_defaults=True, tag="solved"):
    sum: Sum
    result: int
    question: str | None = None


class Sorted(Happening, frozen=True, tag="sorted"):
    """The number is known to be even or odd, and so whether it matches the stone."""

    number: int
    parity: Parity
    matches: bool


class Walked(Happening, frozen=True, tag="walked"):
    path: tuple[int, ...]
    backwards: bool


class Stayed(Happening, frozen=True, tag="stayed"):
    pass


class Slid(Happening, frozen=True, tag="slid"):
    """Along a shortcut."""

    to: int


class Bounced(Happening, frozen=True, tag="bounced"):
    """On a toadstool. A walk of as many steps follows."""

    steps: int


class Flown(Happening, frozen=True, tag="flown"):
    """By an owl, to where a friend stands."""

    to: int
    friend: Colour


class Hooted(Happening, frozen=True, tag="hooted"):
    """An owl finds nobody ahead to fly to."""


class Caught(Happening, frozen=True, tag="caught"):
    pass


class Freed(Happening, frozen=True, tag="freed"):
    pass


class Carried(Happening, frozen=True, tag="carried"):
    """By the dragonfly, to the exit."""

    to: int


class Home(Happening, frozen=True, tag="home"):
    place: int


Event = (
    Rolled | Tied | Starts | Missed | Solved | Sorted | Walked | Stayed | Slid | Caught | Freed
    | Carried | Home | Asked | Laid | Hopped | Helped
    | Offered | Picked | Bounced | Flown | Hooted
)  # fmt: skip
