"""What a host does to keep a house: its name, its players, and deleting it."""

from msgspec.structs import replace

from app.houses import campaigns
from app.houses.house import House
from app.houses.keepsakes import household
from app.rooms import names, seating
from app.rooms.people import Device
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Room, Tap


def keep(room: Room, tap: Tap, typed: str) -> Change:
    """Makes a room into a house. A game that has just ended is the first of its chronicle."""
    require(tap.device == room.host, Reason.HOST_ONLY)
    name = names.tidy_house(typed)
    if room.house:
        return Change(room)
    room = replace(room, house=House(name, None)).with_game(room.game)
    return campaigns.finish(room, None, tap.now) if room.result else Change(room)


def rename(room: Room, device: Device, typed: str) -> Room:
    return replace(room, house=replace(hosted(room, device), name=names.tidy_house(typed)))


def forget(room: Room, device: Device, number: str) -> Room:
    """The chronicle keeps their name."""
    house, player = hosted(room, device), seating.numbered(room, number)
    waiting = [other.id for shelved in house.shelved for other in shelved.players]
    require(not player.seated and player.id not in waiting, Reason.STILL_PLAYING)
    return household.moved_out(room.without_player(player), player.id)


def mark_deleted(room: Room, device: Device, *, deleted: bool) -> Room:
    return replace(room, house=replace(hosted(room, device), deleted=deleted))


def take_charge(room: Room, device: Device) -> Room:
    """For whoever runs the server: their device becomes the host, and a deleted house is back."""
    return mark_deleted(replace(room, host=device, host_player=None), device, deleted=False)


def hosted(room: Room, device: Device) -> House:
    require(device == room.host, Reason.HOST_ONLY)
    if room.house is None:
        raise RefusalError(Reason.ILLEGAL)
    return room.house
