"""Choosing keepsakes, and a family that has chosen many."""

from msgspec.structs import replace

from app.houses.house import household_of, with_house
from app.houses.keepsakes import offers, wardrobe
from app.houses.keepsakes.belongings import Keepsake
from app.rooms.changes import Tap
from app.rooms.room import Room
from harness.device import Device
from harness.store import opened


def choice(room: Room, person: int, keepsake: Keepsake | None = None) -> str:
    """The action that takes that keepsake, or the first on offer."""
    own = household_of(room).of(person)
    return f"keepsake:{person}:choose:{own.chosen}:{(keepsake or own.offer[0]).thing}"


def after_choosing(room: Room, games: int) -> Room:
    """As if those who are seated had each taken the first on offer after so many games."""
    for game in range(games):
        room = owed(room, game)
        for player in room.seats.values():
            _verb, person, *words = choice(room, player.id).split(":")
            room = wardrobe.act(
                room, Tap(player.device, set(), None, None, game), int(person), *words
            )
    return room


def with_things(room: Room, person: int, *things: Keepsake) -> Room:
    own = household_of(room).of(person)
    for keepsake in things:
        own = replace(own.given(keepsake), chosen=own.chosen + 1)
    return with_house(room, keepsakes={**room.kind.keepsakes, person: own})


def furnish(device: Device, games: int) -> None:
    """Does `after_choosing` to the device's house."""
    with opened(device.server.database_url) as store:
        stored = store.find(device.link)
        store.write(stored, after_choosing(stored.room, games))
    device.look()


def give(device: Device, person: int, *things: Keepsake) -> None:
    """Does `with_things` to the device's house."""
    with opened(device.server.database_url) as store:
        stored = store.find(device.link)
        store.write(stored, with_things(stored.room, person, *things))
    device.look()


def owed(room: Room, now: float) -> Room:
    """With a present for each seated person, as after a game."""
    people = [player.id for player in room.seats.values() if not player.bot]
    return with_house(room, keepsakes=offers.owe(household_of(room), people, now).belongings)
