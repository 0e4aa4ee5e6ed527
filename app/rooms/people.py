"""The people of a room, and the devices that act for them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import Colour, Level
from app.learning.learner import Learner

Device = str
"""The hash of a browser's cookie."""

NOBODY: Device = ""
"""Who taps when the table moves by itself."""
ONLOOKER: Device = "onlooker"
"""Who is there when a screen only watches."""


class Player(Struct, frozen=True, omit_defaults=True):
    id: int
    colour: Colour
    """Their seat; for one who sits out, the seat that they would like."""
    name: str = ""
    """Empty for a player who goes by their figure's name."""
    device: Device | None = None
    seated: bool = True
    """A house keeps all who sit out, and a single room its host."""
    little: bool = False
    """A small child, for whom the options default to their helps."""
    options: dict[str, str] = {}
    wins: int = 0
    bot: Level | None = None
    covered: bool = False
    """A bot plays for them until they are back."""
    lent_to: Device | None = None
    """Another device plays for them until they are back."""
    came_from: Device | None = None
    """Their own device, for as long as nobody has approved of their move to `device`."""
    doubted: bool = False
    """`device` was somebody else's already when it claimed them, so it only stands in."""
    left: bool = False
    """They have gone, and the seat only keeps the place that they earned in this game."""
    age: int | None = None
    knows: Learner | None = None

    @property
    def level(self) -> Level | None:
        """Of the bot that plays this seat now."""
        return "normal" if self.covered else self.bot

    @property
    def holder(self) -> Device | None:
        """The device that plays this seat now."""
        return None if self.covered or self.left else self.lent_to or self.device

    @property
    def stand_in(self) -> str | None:
        """Who plays this seat in their place: a device, or "bot"."""
        return "bot" if self.covered else self.lent_to or (self.device if self.doubted else None)

    @property
    def own_device(self) -> Device | None:
        """The device that is trusted with what is theirs."""
        return self.came_from if self.doubted else self.device

    def on_their_own(self) -> "Player":
        return replace(self, covered=False, lent_to=None)


class Knock(Struct, frozen=True, omit_defaults=True):
    """A device that waits for somebody seated to agree."""

    id: int
    device: Device
    player: int | None
    """Whose seat it asks for. With none, it has the code and asks for the link."""
    borrows: bool = False
    allowed: bool = False


Tidings = Literal["refused", "removed", "left", "taken", "moved", "returned", "hosts"]


class Note(Struct, frozen=True, omit_defaults=True):
    """What a device is told about one player, when it did not happen as that device asked."""

    device: Device
    what: Tidings
    colour: Colour
    name: str
    read: bool = False


class Who(Struct, frozen=True):
    """A person as they were called at the time. The id is theirs for as long as the house lasts."""

    id: int
    name: str
