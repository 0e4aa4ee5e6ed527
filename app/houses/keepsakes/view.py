"""A house's keepsakes as one device may see them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from app.houses.house import house_of, household_of
from app.houses.keepsakes import wardrobe
from app.houses.keepsakes.belongings import Keepsake, Placed
from app.houses.keepsakes.catalogue import KINDS
from app.houses.keepsakes.household import Household
from app.rooms.people import Device
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room


class Keeper(Struct, frozen=True):
    """Somebody whose wardrobe this device may open."""

    id: int
    owed: int
    chosen: int


class KeepsakesView(Struct, frozen=True):
    worn: Mapping[int, Sequence[Keepsake]]
    """By person."""
    placed: Mapping[str, Sequence[Placed]]
    """By room."""
    keepers: Sequence[Keeper]
    """Today's players first."""


class Destination(Struct, frozen=True):
    """An open room to which the thing in hand could be moved."""

    name: str
    folder: str
    """Of the game that draws it."""
    holds_it: bool
    has_space: bool


class WardrobeView(Struct, frozen=True):
    person: int
    chosen: int
    offer: Sequence[Keepsake]
    """While a present is being opened."""
    just_chosen: Keepsake | None
    in_hand: Keepsake | None
    """The thing that is being moved, or has just been set down."""
    rooms: Sequence[Destination]
    """For the thing in hand."""
    owned: Sequence[Keepsake]
    in_use: Sequence[Keepsake]


def view(room: Room, device: Device | None) -> KeepsakesView:
    everybodys, placed = house_of(room).keepsakes, dict[str, list[Placed]]()
    for own in everybodys.values():
        for each in own.placed:
            placed.setdefault(each.room, []).append(each)
    worn = {person: own.worn for person, own in everybodys.items() if own.worn}
    return KeepsakesView(worn, placed, _keepers(room, device))


def of_a_wardrobe(
    room: Room, device: Device | None, who: str, choice: str, moving: str
) -> WardrobeView:
    """`choice` is the number of a present to open, and `moving` a thing and its paint. What
    names nothing, as it may by now, leads to the first keeper's wardrobe."""
    keepers = [keeper.id for keeper in _keepers(room, device)]
    if not keepers:
        raise RefusalError(Reason.NOT_YOURS)
    person = next((each for each in keepers if str(each) == who), keepers[0])
    household = household_of(room)
    own = household.of(person)
    owned = sorted(own.owned(), key=lambda each: list(KINDS).index(each.thing))
    just_chosen = own.newest if choice == str(own.chosen - 1) else None
    named = just_chosen or next((k for k in owned if f"{k.thing}:{k.paint}" == moving), None)
    in_hand = named if named and not named.is_worn else None
    return WardrobeView(
        person=person,
        chosen=own.chosen,
        offer=own.offer if choice == str(own.chosen) else (),
        just_chosen=just_chosen,
        in_hand=in_hand,
        rooms=_destinations(household, person, in_hand) if in_hand else (),
        owned=owned,
        in_use=[*own.worn, *(each.keepsake for each in own.placed)],
    )


def _keepers(room: Room, device: Device | None) -> list[Keeper]:
    return [
        Keeper(player.id, own.owed, own.chosen)
        for player in sorted(room.players, key=lambda player: not player.seated)
        if wardrobe.acts_for(device, player) and (own := house_of(room).keepsakes.get(player.id))
    ]


def _destinations(household: Household, person: int, keepsake: Keepsake) -> list[Destination]:
    own = household.of(person)
    return [
        Destination(
            name,
            folder,
            holds_it=any((p.keepsake, p.room) == (keepsake, name) for p in own.placed),
            has_space=household.spot_for(person, keepsake, name) is not None,
        )
        for name, folder in household.open_rooms.items()
    ]
