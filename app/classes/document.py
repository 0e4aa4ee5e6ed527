"""A class as it is stored: its pupils, and perhaps a lesson. Its link is the teacher's key."""

from msgspec import Struct

from app.games.protocol import AnyGame
from app.games.registry import GAMES
from app.learning.learner import Learner
from app.rooms.people import Device
from app.rooms.refusals import Reason, RefusalError

MOST_PUPILS = 40


class BeforeTheTap(Struct, frozen=True, omit_defaults=True):
    """What a wrong tap goes back to. The record of that moment is in a row of its own."""

    knows: Learner | None = None


class Pupil(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    badge: int
    """Their picture."""
    knows: Learner | None = None
    """While they are at a table, that table has the newer one."""
    tablet: Device | None = None
    table: str | None = None
    """The link of the table to which they are dealt."""
    before: BeforeTheTap | None = None
    """From the latest tap on their name, until it is taken back."""
    ended_on: Device | None = None
    """The tablet on which their lesson has ended, and which says goodbye to them."""


class Lesson(Struct, frozen=True, omit_defaults=True):
    size: int
    """The most that were to sit at one table."""
    paused: bool = False


class Class(Struct, frozen=True, omit_defaults=True):
    name: str
    game: str
    entrance: str
    """The token of the pupils' link. It never changes, so the class is known by it."""
    code: str
    teachers: tuple[Device, ...] = ()
    """The browsers that her key has unlocked."""
    pupils: tuple[Pupil, ...] = ()
    last_id: int = 0
    options: dict[str, str] = {}
    """Of every pupil's seat."""
    lesson: Lesson | None = None

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    def on(self, tablet: Device) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.tablet == tablet]

    def numbered(self, number: str | int) -> Pupil:
        for pupil in self.pupils:
            if str(pupil.id) == str(number):
                return pupil
        raise RefusalError(Reason.ILLEGAL)
