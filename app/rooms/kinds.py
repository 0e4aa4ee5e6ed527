"""What kind of room a room is. Each kind answers the few questions in which they differ."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import Struct

from app.games.chance import Chance
from app.rooms.changes import Change

if TYPE_CHECKING:
    from app.rooms.room import Room


class Kind(Struct, frozen=True, omit_defaults=True):
    templates: ClassVar[str] = "room"
    """The folder with its page's `menu.html` and `onward.html`, and perhaps `files.html` and
    `aside.html`."""
    is_open: ClassVar[bool] = True
    """Whoever has the link or the code may come and sit down. A room that is not open has been
    given its players: nobody leads it, it has no code, and its games are not kept."""
    has_residents: ClassVar[bool] = False
    """People belong to it from one evening to the next, whether they have a seat or not."""

    def lasts(self, room: "Room") -> bool:
        """Whether it stays however long nobody comes."""
        return False

    def is_deleted(self) -> bool:
        return False

    def campaign(self, game: str) -> Any:
        """The lasting part of that game, if it keeps one."""
        return None

    def credit(self, room: "Room", now: float) -> Change:
        """What else changes as a game ends. It is part of the last move, and so happens once."""
        return Change(room)

    def relinked(self, chance: Chance) -> Self:
        """With new secrets in place of any that went with the old link."""
        return self

    def facts(self) -> dict[str, object]:
        """For its own templates."""
        return {}

    def records_in(self, own_id: int) -> int:
        """The id under which its players' answers are recorded."""
        return own_id


class Single(Kind, frozen=True, tag="single"):
    """One link for one evening."""


SINGLE = Single()
