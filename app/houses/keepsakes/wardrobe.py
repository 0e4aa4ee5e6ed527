"""Choosing, wearing and placing. None of it moves the room's version, so no tap goes stale."""

from msgspec.structs import replace

from app.houses.keepsakes import household, offers
from app.houses.keepsakes.belongings import Keepsake, Placed
from app.rooms import seating
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room, Tap


def acts_for(device: Device | None, player: Player) -> bool:
    """A stand-in plays the seat, and leaves the present alone."""
    return device is not None and device == player.device


def act(room: Room, tap: Tap, number: str, words: list[str]) -> Room:
    """What follows `keepsake:` in an action."""
    require(room.house, Reason.ILLEGAL)
    player = seating.numbered(room, number)
    require(acts_for(tap.device, player), Reason.NOT_YOURS)
    person, own = player.id, household.of(room, player.id)
    match words:
        case ["choose", choice, thing]:
            return offers.renew(_choose(room, person, choice, thing), person, tap.now)
        case ["wear", thing, paint]:
            keepsake = _owned(room, person, thing, paint)
            require(keepsake.is_worn, Reason.ILLEGAL)
            return household.with_belongings(room, person, own.wearing(keepsake))
        case ["place", thing, paint, name]:
            keepsake = _owned(room, person, thing, paint)
            require(not keepsake.is_worn and name in household.open_rooms(room), Reason.ILLEGAL)
            spot = household.spot_for(room, person, keepsake, name)
            if spot is None:
                raise RefusalError(Reason.NOT_NOW)
            return household.put(room, person, Placed(keepsake, name, spot))
        case ["store", thing] if thing in own.paints:
            return household.with_belongings(room, person, own.without(thing))
    raise RefusalError(Reason.ILLEGAL)


def _choose(room: Room, person: int, choice: str, thing: str) -> Room:
    own = household.of(room, person)
    require(own.owed and choice == str(own.chosen), Reason.STALE)
    keepsake = next((each for each in own.offer if each.thing == thing), None)
    if keepsake is None:
        raise RefusalError(Reason.ILLEGAL)
    own = replace(
        own.given(keepsake), chosen=own.chosen + 1, owed=own.owed - 1, offer=(), newest=keepsake
    )
    if keepsake.is_worn:
        return household.with_belongings(room, person, own.wearing(keepsake))
    return _set_down(household.with_belongings(room, person, own), person, keepsake)


def _set_down(room: Room, person: int, keepsake: Keepsake) -> Room:
    """In the emptiest room. Where others' things fill them all, it waits in the chest."""

    def space(name: str) -> int:
        return len(household.free_spots(room, name, keepsake.kind))

    for name in sorted(household.open_rooms(room), key=space, reverse=True):
        spot = household.spot_for(room, person, keepsake, name)
        if spot is not None:
            return household.put(room, person, Placed(keepsake, name, spot))
    return room


def _owned(room: Room, person: int, thing: str, paint: str) -> Keepsake:
    for keepsake in household.of(room, person).owned():
        if (keepsake.thing, keepsake.paint) == (thing, paint):
            return keepsake
    raise RefusalError(Reason.ILLEGAL)
