"""A room's people, seated or not, as one device may see them."""

from collections.abc import Mapping, Set

from msgspec import Struct

from app.games.protocol import Colour
from app.rooms import claims, seating
from app.rooms.people import Device
from app.rooms.room import Room


class Person(Struct, frozen=True):
    id: int
    colour: Colour
    name: str


class Resident(Person, frozen=True):
    given_name: str
    seated: bool
    mine: bool
    wins: int
    here: bool
    """Their device is at the table."""
    nobodys: bool
    """They came from a file, and no device has taken them yet."""
    offered: bool
    """This device is asked whether they play on it too."""
    can_host: bool
    """They have a device, which is no host yet."""


def residents(
    room: Room, device: Device | None, present: Set[Device], called: Mapping[int, str]
) -> list[Resident]:
    return [
        Resident(
            player.id,
            player.colour,
            called[player.id],
            given_name=player.name,
            seated=player.seated,
            mine=device is not None and player.device == device,
            wins=player.wins,
            here=player.device in present,
            nobodys=player.device is None,
            offered=device is not None and claims.is_offered(room, device, player),
            can_host=player.device is not None and not room.is_hosted_by(player.device),
        )
        for player in seating.people(room)
    ]
