"""Making a house, and what a host does to keep it: its name, its players, and deleting it."""

from hmac import compare_digest

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.registry import FIRST_IN_A_HOUSE
from app.houses.house import House, house_of, with_house
from app.rooms import arrivals, hosts, names, options, play, seating
from app.rooms.changes import Change, Finished, Tap
from app.rooms.codes import new_secret
from app.rooms.people import Device
from app.rooms.refusals import Reason, require
from app.rooms.room import Room


def open_house(game: str, host: Device, house: str, name: str) -> Room:
    return arrivals.open_room(game or FIRST_IN_A_HOUSE, host, name, House(names.tidy_house(house)))


def bring_out(room: Room, tap: Tap, game: str) -> Change:
    """Puts the game that was tapped on the home page on the table, unless a ceremony waits."""
    require(not house_of(room).ceremony_in_lobby, Reason.NOT_NOW)
    return Change(options.switch_game(room, tap, game))


def keep(room: Room, tap: Tap, typed: str) -> Change:
    """Makes a room into a house. A game that has just ended is the first of its chronicle."""
    hosts.require_host(room, tap.device)
    name = names.tidy_house(typed)
    if isinstance(room.kind, House):
        return Change(room)
    room = with_secrets(replace(room, kind=House(name)), tap.unlogged_chance)
    if not (room.match and room.result):
        return Change(room)
    change = play.finish(room, tap.now)
    if room.match.unlogged and (finished := change.effect(Finished)):
        # Answers were erased from this position, so no replay ends in exactly this one.
        return change.with_effect(replace(finished, state=None))
    return change


def with_secrets(room: Room, chance: Chance) -> Room:
    """Gives a new house its id and its key."""
    if not isinstance(room.kind, House):
        return room
    return with_house(room, id=new_secret(chance), key=new_secret(chance))


def unlock(room: Room, tap: Tap, key: str) -> Room:
    """Whoever opens the parents' key is a host from now on."""
    right = room.kind.key if isinstance(room.kind, House) else ""
    require(right and compare_digest(key.encode(), right.encode()), Reason.WRONG_KEY)
    return hosts.add(room, tap.device, tap.now)


def rename(room: Room, tap: Tap, typed: str) -> Room:
    hosts.require_host(room, tap.device)
    return with_house(room, name=names.tidy_house(typed))


def move_out(room: Room, person: int) -> Room:
    """Removes a person and their keepsakes from the house, unless a game still needs them."""
    house, player = house_of(room), seating.numbered(room, person)
    waiting = [other.id for shelved in house.shelved for other in shelved.players]
    require(not player.seated and person not in waiting, Reason.STILL_PLAYING)
    keepsakes = {who: own for who, own in house.keepsakes.items() if who != person}
    return with_house(room.without_player(player), keepsakes=keepsakes)


def delete(room: Room, tap: Tap) -> Room:
    hosts.require_host(room, tap.device)
    return with_house(room, deleted=True)


def restore(room: Room, tap: Tap) -> Room:
    hosts.require_host(room, tap.device)
    return with_house(room, deleted=False)


def take_charge(room: Room, tap: Tap) -> Room:
    """For whoever runs the server: their device is a host too, and a deleted house is back."""
    return restore(hosts.add(room, tap.device, tap.now), tap)
