"""Choosing, wearing, placing and moving. None changes the room's version, so no tap goes stale."""

from msgspec.structs import replace

from app.houses.house import household_of, with_house
from app.houses.keepsakes import offers
from app.houses.keepsakes.belongings import Keepsake, Placed
from app.houses.keepsakes.household import Household
from app.rooms import commands, seating
from app.rooms.changes import Tap
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room


def acts_for(device: Device | None, player: Player) -> bool:
    """Only a person's own device may open their presents. A stand-in may not."""
    return device is not None and device == player.device


def act(room: Room, tap: Tap, person: int, *words: str) -> Room:
    require(acts_for(tap.device, seating.numbered(room, person)), Reason.NOT_YOURS)
    return with_house(room, keepsakes=_act(household_of(room), person, words, tap.now).belongings)


def _act(household: Household, person: int, words: tuple[str, ...], now: float) -> Household:
    own = household.of(person)
    match words:
        case ["choose", choice, thing]:
            return offers.renew(_choose(household, person, choice, thing), person, now)
        case ["wear", thing, paint]:
            keepsake = _owned(household, person, thing, paint)
            require(keepsake.is_worn, Reason.ILLEGAL)
            return household.with_own(person, own.wearing(keepsake))
        case ["place", thing, paint, name]:
            keepsake = _owned(household, person, thing, paint)
            require(not keepsake.is_worn and name in household.open_rooms, Reason.ILLEGAL)
            spot = household.spot_for(person, keepsake, name)
            if spot is None:
                raise RefusalError(Reason.NOT_NOW)
            return household.put(person, Placed(keepsake, name, spot))
        case ["move", thing, left, top]:
            corner = commands.typed(left, int), commands.typed(top, int)
            require(own.can_move(thing, corner), Reason.ILLEGAL)
            return household.with_own(person, own.moving(thing, corner))
        case ["store", thing] if thing in own.paints:
            return household.with_own(person, own.without(thing))
    raise RefusalError(Reason.ILLEGAL)


def _choose(household: Household, person: int, choice: str, thing: str) -> Household:
    own = household.of(person)
    require(own.owed and choice == str(own.chosen), Reason.STALE)
    keepsake = next((each for each in own.offer if each.thing == thing), None)
    if keepsake is None:
        raise RefusalError(Reason.ILLEGAL)
    own = replace(
        own.given(keepsake), chosen=own.chosen + 1, owed=own.owed - 1, offer=(), newest=keepsake
    )
    if keepsake.is_worn:
        return household.with_own(person, own.wearing(keepsake))
    return _set_down(household.with_own(person, own), person, keepsake)


def _set_down(household: Household, person: int, keepsake: Keepsake) -> Household:
    """Places a new thing in the emptiest room. If all are full, it stays in the chest."""

    def space(name: str) -> int:
        return len(household.free_spots(name, keepsake.kind))

    for name in sorted(household.open_rooms, key=space, reverse=True):
        spot = household.spot_for(person, keepsake, name)
        if spot is not None:
            return household.put(person, Placed(keepsake, name, spot))
    return household


def _owned(household: Household, person: int, thing: str, paint: str) -> Keepsake:
    for keepsake in household.of(person).owned():
        if (keepsake.thing, keepsake.paint) == (thing, paint):
            return keepsake
    raise RefusalError(Reason.ILLEGAL)
