"""A house's keepsakes as one device may see them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from app.games.protocol import Colour
from app.houses.keepsakes import household, wardrobe
from app.houses.keepsakes.belongings import Keepsake, Placed
from app.rooms.people import Device
from app.rooms.room import Room


class Keeper(Struct, frozen=True):
    """Somebody whose wardrobe this device may open."""

    id: int
    colour: Colour
    owed: int
    chosen: int


class KeepsakesView(Struct, frozen=True):
    worn: Mapping[int, Sequence[Keepsake]] = {}
    """By person."""
    placed: Mapping[str, Sequence[Placed]] = {}
    """By room."""
    keepers: Sequence[Keeper] = ()
    """Today's players first."""


def view(room: Room, device: Device | None) -> KeepsakesView:
    everybodys, placed = household.everybodys(room), dict[str, list[Placed]]()
    for own in everybodys.values():
        for each in own.placed:
            placed.setdefault(each.room, []).append(each)
    return KeepsakesView(
        worn={person: own.worn for person, own in everybodys.items() if own.worn},
        placed=placed,
        keepers=[
            Keeper(player.id, player.colour, kept.owed, kept.chosen)
            for player in sorted(room.players, key=lambda player: not player.seated)
            if wardrobe.acts_for(device, player) and (kept := everybodys.get(player.id))
        ],
    )
