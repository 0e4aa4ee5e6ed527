"""What a host does to keep a house: its name, its players, and deleting it."""

from hmac import compare_digest

from msgspec.structs import replace

from app.games.chance import Chance
from app.houses import campaigns
from app.houses.house import House
from app.houses.keepsakes import household
from app.rooms import codes, hosts, names, seating
from app.rooms.people import Device
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Room, Tap


def keep(room: Room, tap: Tap, typed: str) -> Change:
    """Makes a room into a house. A game that has just ended is the first of its chronicle."""
    hosts.require_host(room, tap.device)
    name = names.tidy_house(typed)
    if room.house:
        return Change(room)
    room = with_secrets(
        replace(room, kind=House(name, None)).with_game(room.game), tap.unlogged_chance
    )
    if not (room.match and room.result):
        return Change(room)
    change = campaigns.finish(room, None, tap.now)
    if room.match.unlogged and change.finished:
        # Answers were erased from this position, so no replay ends in exactly this one.
        return replace(change, finished=replace(change.finished, state=None))
    return change


def with_secrets(room: Room, chance: Chance) -> Room:
    """Gives a new house its id and its key."""
    if room.house is None:
        return room
    house = replace(room.house, id=codes.new_secret(chance), key=codes.new_secret(chance))
    return replace(room, kind=house)


def unlock(room: Room, tap: Tap, key: str) -> Room:
    """Whoever opens the parents' key is a host from now on."""
    right = room.house.key if room.house else ""
    require(right and compare_digest(key.encode(), right.encode()), Reason.WRONG_KEY)
    return hosts.add(room, tap.device, tap.now)


def rename(room: Room, device: Device, typed: str) -> Room:
    return replace(room, kind=replace(hosted(room, device), name=names.tidy_house(typed)))


def move_out(room: Room, device: Device, number: str) -> Room:
    house, player = hosted(room, device), seating.numbered(room, number)
    waiting = [other.id for shelved in house.shelved for other in shelved.players]
    require(not player.seated and player.id not in waiting, Reason.STILL_PLAYING)
    return household.moved_out(room.without_player(player), player.id)


def mark_deleted(room: Room, device: Device, *, deleted: bool) -> Room:
    return replace(room, kind=replace(hosted(room, device), deleted=deleted))


def take_charge(room: Room, tap: Tap) -> Room:
    """For whoever runs the server: their device is a host too, and a deleted house is back."""
    return mark_deleted(hosts.add(room, tap.device, tap.now), tap.device, deleted=False)


def hosted(room: Room, device: Device) -> House:
    hosts.require_host(room, device)
    if room.house is None:
        raise RefusalError(Reason.ILLEGAL)
    return room.house
