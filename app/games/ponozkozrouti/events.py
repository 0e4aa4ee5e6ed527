"""What happens in a hunt, in order. Everybody may know all of it: a private look names no face."""

from msgspec import Struct

from app.games.ponozkozrouti.floor import Cell, Furniture, Monster, Tile
from app.games.ponozkozrouti.socks import Pair, Sock
from app.games.ponozkozrouti.state import Face
from app.games.protocol import Colour


class Happening(Struct, frozen=True, tag=str.lower):
    seat: Colour


class Rolled(Happening, frozen=True):
    face: Face


class Chose(Happening, frozen=True):
    monster: Monster


class Stuck(Happening, frozen=True):
    """The monster has no move; with no monster, none of them has."""

    monster: Monster | None


class Crept(Happening, frozen=True):
    monster: Monster
    path: tuple[Cell, ...]


class Woke(Happening, frozen=True):
    monster: Monster


class Slept(Happening, frozen=True):
    monster: Monster


class Peeked(Happening, frozen=True):
    cell: Cell


class Done(Happening, frozen=True):
    """A private look at these cells has ended."""

    cells: tuple[Cell, ...]


class Stole(Happening, frozen=True):
    monster: Monster
    victim: Colour
    sock: Sock


class Swapped(Happening, frozen=True):
    cells: tuple[Cell, Cell]


class Walked(Happening, frozen=True):
    """The path is empty when the elf stays."""

    path: tuple[Cell, ...]


class Returned(Happening, frozen=True):
    to: Cell


class Searched(Happening, frozen=True):
    cell: Cell
    tile: Tile
    own: bool
    stays_up: bool
    token: Furniture | None
    """The token that is spent for it."""
    no_tokens: bool = False
    """The elf had none left."""


class Drew(Happening, frozen=True):
    socks: tuple[Sock, ...]


class Took(Happening, frozen=True):
    monster: Monster
    sock: Sock


class Paired(Happening, frozen=True):
    pair: Pair
    place: int
    """0 on the feet, 1 on the hands, 2 on the ears."""


class Ended(Happening, frozen=True):
    """The seat's turn is over."""


class Won(Happening, frozen=True):
    pass


class Stank(Happening, frozen=True):
    """The smelly sock goes to the victim, from whoever had it."""

    victim: Colour
    holder: Colour | None


class Fed(Happening, frozen=True):
    monster: Monster


class Shone(Happening, frozen=True):
    cells: tuple[Cell, ...]


Event = (
    Rolled | Chose | Stuck | Crept | Woke | Slept | Peeked | Done | Stole | Swapped | Walked
    | Returned | Searched | Drew | Took | Paired | Ended | Won | Stank | Fed | Shone
)  # fmt: skip
