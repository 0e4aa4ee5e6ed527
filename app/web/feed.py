"""What one page has been sent so far, and so what its next message holds."""

from msgspec.structs import replace

from app.live.table import Table
from app.rooms.absence import is_away
from app.web.screens import Screens
from app.web.visitors import Visitor


class Feed:
    __slots__ = ("_revision", "_screens", "_surroundings", "_table", "_visitor")

    def __init__(self, table: Table, screens: Screens, visitor: Visitor) -> None:
        self._table = table
        self._screens = screens
        self._visitor = visitor
        self._revision: int | None = None
        self._surroundings: object = None

    def next(self, notice: str = "") -> str | None:
        """The newest position, if the page lacks it. A first message has no past events."""
        table, room = self._table, self._table.room
        present, turn = table.presence.devices, room.turn
        # The parts outside #room depend on the game only through an absent player's turn.
        awaited = turn and is_away(room.seats[turn.seat], present) and turn.seat
        surroundings = (replace(room, match=None, version=0), room.status, present, awaited)
        asides = surroundings != self._surroundings
        if not (asides or notice or table.stored.revision != self._revision):
            return None
        events = () if self._revision is None else table.events_since(self._revision)
        self._revision, self._surroundings = table.stored.revision, surroundings
        return self._screens.message(table, self._visitor, events, notice, asides=asides)
