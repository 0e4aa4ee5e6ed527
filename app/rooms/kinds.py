"""What kind of room a room is. Each kind answers the few questions in which they differ."""

from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

if TYPE_CHECKING:
    from app.rooms.room import Room


class Kind(Struct, frozen=True, omit_defaults=True):
    templates: ClassVar[str] = "room"
    """The folder with its page's `menu.html` and `onward.html`, and perhaps `files.html` and
    `aside.html`."""
    is_open: ClassVar[bool] = True
    """Whoever has the link or the code may come and sit down. A room that is not open has been
    given its players: nobody leads it, it has no code, and its games are not kept."""

    def lasts(self, room: "Room") -> bool:
        """Whether it stays however long nobody comes."""
        return False

    def facts(self) -> dict[str, object]:
        """For its own templates."""
        return {}

    def records_in(self, own_id: int) -> int:
        """The id under which its players' answers are recorded."""
        return own_id


class Single(Kind, frozen=True, tag="single"):
    """One link for one evening."""


SINGLE = Single()
