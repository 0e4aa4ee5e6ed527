"""One open room across the whole screen, as one device may play in it."""

from collections.abc import Sequence

from msgspec import Struct

from app.houses.house import household_of
from app.houses.keepsakes import wardrobe
from app.houses.keepsakes.belongings import Keepsake, Placed
from app.rooms.people import Device
from app.rooms.refusals import Reason, require
from app.rooms.room import Room


class Plaything(Struct, frozen=True):
    placed: Placed
    owner: int
    movable: bool


class InTheChest(Struct, frozen=True):
    """A thing that this device may bring into the room, or take out of it."""

    keepsake: Keepsake
    owner: int
    is_here: bool
    has_space: bool


class PlayroomView(Struct, frozen=True):
    name: str
    things: Sequence[Plaything]
    """From the back to the front. This device's come last, so that no others hide them."""
    chest: Sequence[InTheChest]
    before: str | None
    after: str | None
    """The open rooms on either side."""


def view(room: Room, device: Device | None, name: str) -> PlayroomView:
    """Of a room of the game on the table. A shut one is refused like one that does not exist."""
    rooms = room.rules.legacy.rooms(room.campaign) if room.rules.legacy else ()
    require(name in rooms, Reason.NO_SUCH_ROOM)
    household, door = household_of(room), rooms.index(name)
    mine = [player.id for player in room.players if wardrobe.acts_for(device, player)]
    things = [
        Plaything(placed, person, movable=person in mine)
        for person, own in household.belongings.items()
        for placed in own.placed
        if placed.room == name
    ]
    here = {(each.owner, each.placed.keepsake) for each in things}
    chest = [
        InTheChest(
            keepsake,
            person,
            is_here=(person, keepsake) in here,
            has_space=household.spot_for(person, keepsake, name) is not None,
        )
        for person in mine
        for keepsake in household.of(person).owned()
        if not keepsake.is_worn
    ]
    things.sort(key=lambda each: (each.movable, each.placed.keepsake.kind == "floor"))
    before, after = (None, *rooms)[door], (*rooms, None)[door + 1]
    return PlayroomView(name, things, chest, before, after)
