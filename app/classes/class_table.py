"""A table of a class, as a kind of room."""

from typing import TYPE_CHECKING, ClassVar

from app.rooms.kinds import Kind
from app.rooms.people import Device

if TYPE_CHECKING:
    from app.rooms.room import Room


class ClassTable(Kind, frozen=True, tag="class-table"):
    """Its players have their ids in the class, and their answers go to the class's records."""

    templates: ClassVar[str] = "school/table"
    is_open: ClassVar[bool] = False

    of: int
    """The class's id."""
    entrance: str
    number: int
    dealt_at: float
    former: tuple[Device, ...] = ()
    """Devices that have sat here, and so may be shown the way back."""

    def lasts(self, room: "Room") -> bool:
        """An open table expires with its class."""
        return bool(room.players)

    def facts(self) -> dict[str, object]:
        return {"entrance": self.entrance, "number": self.number}

    def records_in(self, own_id: int) -> int:
        return self.of
