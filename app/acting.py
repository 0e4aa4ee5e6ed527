"""From an action's text to its change, in a room of any kind."""

from collections.abc import Callable

from app.classes import racing
from app.classes.class_table import ClassTable
from app.houses.house import House
from app.rooms import actions
from app.rooms.kinds import Kind, Single
from app.rooms.room import Change, Room, Tap

_ACT: dict[type[Kind], Callable[[Room, Tap, str, int | None], Change]] = {
    Single: actions.act,
    House: actions.act,
    ClassTable: racing.act,
}


def act(room: Room, tap: Tap, action: str, version: int | None) -> Change:
    return _ACT[type(room.kind)](room, tap, action, version)
