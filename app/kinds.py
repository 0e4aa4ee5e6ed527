"""What joins the kinds of room. Houses and classes build on rooms, and rooms know of neither."""

from collections.abc import Mapping, Set

from msgspec.structs import replace

from app.classes import racing
from app.classes.class_table import ClassTable
from app.games.protocol import Colour
from app.houses import actions as house_actions
from app.houses import erasing
from app.houses import view as house_view
from app.houses.house import House
from app.rooms import actions, hosts
from app.rooms import view as room_view
from app.rooms.changes import Change, Tap
from app.rooms.kinds import Single
from app.rooms.people import Device
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room

AnyKind = Single | House | ClassTable


def _needs_a_house(room: Room, tap: Tap, *words: str) -> Room:
    hosts.require_host(room, tap.device)
    raise RefusalError(Reason.ILLEGAL)


_OF_A_SINGLE_ROOM = {
    **dict.fromkeys(house_actions.HANDLERS, _needs_a_house),
    **actions.HANDLERS,
    # It records answers too, for the day on which it is kept as a house.
    "erase": erasing.erase_sums,
}


def act(room: Room, tap: Tap, action: str, version: int | None) -> Change:
    tap = replace(tap, version=version)
    match room.kind:
        case House():
            return house_actions.act(room, tap, action)
        case ClassTable():
            return racing.act(room, tap, action)
    return actions.act(room, tap, action, _OF_A_SINGLE_ROOM)


def view(
    room: Room, device: Device | None, present: Set[Device], figures: Mapping[Colour, str]
) -> room_view.RoomView:
    """`figures` names the players who gave no name, in the device's language."""
    room, present = room_view.with_the_viewer(room, device, present)
    seen = room_view.view(room, device, present, figures)
    if isinstance(room.kind, House):
        return replace(seen, house=house_view.view(room, device, present, figures))
    return seen
