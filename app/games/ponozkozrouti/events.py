"""What happens in a hunt, in order. Everybody may know all of it: a private look names no face."""

from msgspec import Struct

from app.games.ponozkozrouti.floor import Cell, Furniture, Monster, Tile
from app.games.ponozkozrouti.socks import Pair, Sock
from app.games.ponozkozrouti.state import Face
from app.games.protocol import Colour


class Happening(Struct, frozen=True):
    """Tags are stored in the move log, so they stay when a class is renamed."""

    seat: Colour


class Rolled(Happening, frozen=True, tag="rolled"):
    face: Face


class Chose(Happening, frozen=True, tag="chose"):
    monster: Monster


class Stuck(Happening, frozen=True, tag="stuck"):
    """The monster has no move; with no monster, none of them has."""

    monster: Monster | None


class Crept(Happening, frozen=True, omit_defaults=True, tag="crept"):
    monster: Monster
    path: tuple[Cell, ...]
    crawls: bool = False
    """One of the steps goes through a tunnel."""


class Woke(Happening, frozen=True, tag="woke"):
    monster: Monster


class Slept(Happening, frozen=True, tag="slept"):
    monster: Monster


class Peeked(Happening, frozen=True, tag="peeked"):
    cell: Cell


class Done(Happening, frozen=True, tag="done"):
    """A private look at these cells has ended."""

    cells: tuple[Cell, ...]


class Stole(Happening, frozen=True, tag="stole"):
    monster: Monster
    victim: Colour
    sock: Sock


class Swapped(Happening, frozen=True, tag="swapped"):
    cells: tuple[Cell, Cell]


class Walked(Happening, frozen=True, omit_defaults=True, tag="walked"):
    """The path is empty when the elf stays."""

    path: tuple[Cell, ...]
    crawls: bool = False
    """One of the steps goes through a tunnel."""


class Returned(Happening, frozen=True, tag="returned"):
    to: Cell


class Searched(Happening, frozen=True, tag="searched"):
    cell: Cell
    tile: Tile
    own: bool
    stays_up: bool
    token: Furniture | None
    """The token that is spent for it."""
    no_tokens: bool = False
    """The elf had none left."""
    emptied: bool = False
    """The tile has paid already."""


class Drew(Happening, frozen=True, tag="drew"):
    socks: tuple[Sock, ...]


class Took(Happening, frozen=True, tag="took"):
    monster: Monster
    sock: Sock


class Paired(Happening, frozen=True, tag="paired"):
    pair: Pair
    place: int
    """0 on the feet, 1 on the hands, 2 on the ears. A team's further pairs are not worn."""


class Ended(Happening, frozen=True, tag="ended"):
    """The seat's turn is over."""


class Won(Happening, frozen=True, tag="won"):
    pass


class Stank(Happening, frozen=True, tag="stank"):
    """The smelly sock goes to the victim, from whoever had it."""

    victim: Colour
    holder: Colour | None


class Fed(Happening, frozen=True, tag="fed"):
    monster: Monster


class Shone(Happening, frozen=True, tag="shone"):
    cells: tuple[Cell, ...]


class Whiffed(Happening, frozen=True, tag="whiffed"):
    """The smelly sock decides the monster's eye, and is put away."""

    monster: Monster


class Washed(Happening, frozen=True, tag="washed"):
    """What lay and stood on each of these cells goes to the next, and a sock may tumble out."""

    cells: tuple[Cell, ...]
    sock: Sock | None


class Flew(Happening, frozen=True, tag="flew"):
    """A boomerang sock comes home from that monster's lair, perhaps with another."""

    monster: Monster
    socks: tuple[Sock, ...]


class Again(Happening, frozen=True, tag="again"):
    """The elf has found a boomerang sock, and goes again."""


class Hung(Happening, frozen=True, tag="hung"):
    sock: Sock
    taken: Sock


class Gave(Happening, frozen=True, tag="gave"):
    to: Colour
    sock: Sock


class Ate(Happening, frozen=True, tag="ate"):
    """From the bag, or from the King's victim."""

    monster: Monster
    sock: Sock
    victim: Colour | None = None


class Left(Happening, frozen=True, tag="left"):
    """Together: an elf has left, and this is how the team stands. The seat is the one on turn."""

    pairs: int
    goal: int


class Lost(Happening, frozen=True, tag="lost"):
    """The monsters have won."""


Event = (
    Rolled | Chose | Stuck | Crept | Woke | Slept | Peeked | Done | Stole | Swapped | Walked
    | Returned | Searched | Drew | Took | Paired | Ended | Won | Stank | Fed | Shone
    | Whiffed | Washed | Flew | Again | Hung | Gave | Ate | Left | Lost
)  # fmt: skip
