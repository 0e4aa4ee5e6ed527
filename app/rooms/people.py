"""The people of a room, and the devices that act for them."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from app.games.protocol import Colour, Level
from app.learning.learner import Learner, at_age

Device = str
"""The hash of a browser's cookie."""

NOBODY: Device = ""
"""Who taps when the table moves by itself."""
ONLOOKER: Device = "onlooker"
"""Who is there when a screen only watches."""
OLDEST_LITTLE_ONE = 5


class Themselves(Struct, frozen=True, tag="themselves"):
    """The person plays on their own device."""


class Borrower(Struct, frozen=True, omit_defaults=True, tag="borrower"):
    """Another device plays for them until they are back."""

    device: Device
    claimed: bool = False
    """It said "that is me", and is offered them again when the game is over."""


class Cover(Struct, frozen=True, tag="cover"):
    """A bot plays for them until they are back."""


class Bot(Struct, frozen=True, tag="bot"):
    """The player is no person."""

    level: Level


class Gone(Struct, frozen=True, tag="gone"):
    """They have left, and the seat only keeps the place that they earned in this game."""


PlayedBy = Themselves | Borrower | Cover | Bot | Gone
THEMSELVES = Themselves()


class GivenAge(Struct, frozen=True):
    years: int
    at: int
    """Seconds since 1970."""


class Player(Struct, frozen=True, omit_defaults=True):
    id: int
    colour: Colour
    """Their seat; for one who sits out, the seat that they would like."""
    name: str = ""
    """Empty for a player who goes by their figure's name."""
    device: Device | None = None
    """Their own. A bot has none, and nor has a person from a file whom nobody has tapped."""
    seated: bool = True
    """A house keeps those who sit out."""
    is_next: bool = False
    """They came during a game, and get a seat once it is over."""
    played_by: PlayedBy = THEMSELVES
    expected_at: Device | None = None
    """Somebody who shared their device has moved to this one, so it offers them too."""
    options: dict[str, str] = {}
    wins: int = 0
    age: int | None = None
    """Today's, as it follows from `given_age`."""
    given_age: GivenAge | None = None
    marked_little: bool = field(default=False, name="little")
    """Stored by a release that had a switch for it. It counts until they give an age."""
    knows: Learner | None = None
    badge: int | None = None
    """A picture of their own, which tells them apart where figures change with each deal."""

    @property
    def little(self) -> bool:
        """A small child, for whom the options default to their helps."""
        return self.marked_little if self.age is None else self.age <= OLDEST_LITTLE_ONE

    @property
    def learner(self) -> Learner:
        """What their answers have shown, or else what their age suggests."""
        return self.knows or at_age(self.age)

    @property
    def is_new_to_the_race(self) -> bool:
        return self.knows is None or self.knows.first_race

    @property
    def bot(self) -> Level | None:
        return self.played_by.level if isinstance(self.played_by, Bot) else None

    @property
    def covered(self) -> bool:
        return isinstance(self.played_by, Cover)

    @property
    def lent_to(self) -> Device | None:
        return self.played_by.device if isinstance(self.played_by, Borrower) else None

    @property
    def left(self) -> bool:
        return isinstance(self.played_by, Gone)

    @property
    def level(self) -> Level | None:
        """Of the bot that plays this seat now."""
        if isinstance(self.played_by, Themselves):
            return None
        return "normal" if self.covered else self.bot

    @property
    def holder(self) -> Device | None:
        """The device that plays this seat now."""
        return self.device if isinstance(self.played_by, Themselves) else self.lent_to

    @property
    def stand_in(self) -> str | None:
        """Who plays this seat in their place: a device, or "bot"."""
        if isinstance(self.played_by, Themselves):
            return None
        return "bot" if self.covered else self.lent_to

    def on_their_own(self) -> "Player":
        """Without a stand-in."""
        return replace(self, played_by=THEMSELVES) if self.stand_in else self


class Host(Struct, frozen=True, omit_defaults=True):
    """A device that has a parent's rights."""

    device: Device
    id: int = 0
    since: int | None = None
    """Seconds since 1970. The first host has been one from the start."""


class Knock(Struct, frozen=True, omit_defaults=True):
    """A device that waits for a yes."""

    id: int
    device: Device
    player: int | None
    """The person whom it asks for. With none, it has the code and asks for the link."""
    allowed: bool = False
    picture: str = ""
    """What its screen shows, if it has no code and says that this is its house."""
    until: float | None = None


Tidings = Literal[
    "refused", "removed", "left", "taken", "moved", "returned", "hosts", "relinked", "next"
]


class Note(Struct, frozen=True, omit_defaults=True):
    """What a device is told has happened to it. Most notes are about one player."""

    device: Device
    what: Tidings
    colour: Colour | None = None
    name: str = ""
    read: bool = False


class Who(Struct, frozen=True):
    """A person as they were called at the time. The id is theirs for as long as the house lasts."""

    id: int
    name: str
