"""What a host does to keep a house: its name, its players, games set aside, and deleting it."""

from msgspec.structs import replace

from app.rooms import codes, holding, names, play, seating
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Device, House, Move, Room, Shelved, Tap

MOST_SHELVED = 4


def rename(room: Room, device: Device, typed: str) -> Room:
    return replace(room, house=replace(_hosted(room, device), name=names.tidy_house(typed)))


def forget(room: Room, device: Device, number: str) -> Room:
    """The chronicle keeps their name."""
    house, player = _hosted(room, device), seating.numbered(room, number)
    waiting = [other.id for shelved in house.shelved for other in shelved.players]
    require(not player.seated and player.id not in waiting, Reason.STILL_PLAYING)
    return room.without_player(player)


def shelve(room: Room, device: Device) -> Change:
    house = _hosted(room, device)
    if room.match is None or room.result:
        raise RefusalError(Reason.NOT_NOW)
    require(len(house.shelved) < MOST_SHELVED, Reason.SHELF_FULL)
    shelved = Shelved(room.version, room.match, tuple(room.seats.values()))
    room = replace(room, house=replace(house, shelved=(*house.shelved, shelved)))
    return Change(seating.tidy(room.with_match(None)), Move(None, f"shelve:{shelved.id}"))


def resume(room: Room, tap: Tap, number: str) -> Change:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    require(room.match is None, Reason.BEGUN)
    room, shelved = _taken_down(room, number)
    for player in room.seats.values():
        room = seating.unseat(room, player)
    now = {player.id: player for player in room.players}
    for then in shelved.players:
        player = now.get(then.id, then).on_their_own()
        room = room.with_player(replace(player, colour=then.colour, seated=True, left=then.left))
    room, logged = room.with_match(shelved.match), f"resume:{shelved.id}"
    change = Change(room)
    for then in shelved.players:
        player = change.room.seats[then.colour]
        if player.stand_in != then.stand_in:
            change = play.hand_seat_on(change.room, tap, player)
            logged += f" {change.move.action}" if change.move else ""
    return replace(change, move=Move(None, logged))


def discard(room: Room, device: Device, number: str) -> Room:
    _hosted(room, device)
    return _taken_down(room, number)[0]


def mark_deleted(room: Room, device: Device, *, deleted: bool) -> Room:
    return replace(room, house=replace(_hosted(room, device), deleted=deleted))


def relink(room: Room, tap: Tap, token: str) -> Change:
    require(tap.device == room.host, Reason.HOST_ONLY)
    return Change(codes.after_a_relink(holding.confirm(room), tap), token=token)


def take_charge(room: Room, device: Device) -> Room:
    """For whoever runs the server: their device becomes the host, and a deleted house is back."""
    return mark_deleted(replace(room, host=device, host_player=None), device, deleted=False)


def _hosted(room: Room, device: Device) -> House:
    require(device == room.host, Reason.HOST_ONLY)
    if room.house is None:
        raise RefusalError(Reason.ILLEGAL)
    return room.house


def _taken_down(room: Room, number: str) -> tuple[Room, Shelved]:
    if room.house is None:
        raise RefusalError(Reason.ILLEGAL)
    for shelved in room.house.shelved:
        if str(shelved.id) == number:
            rest = tuple(other for other in room.house.shelved if other is not shelved)
            return replace(room, house=replace(room.house, shelved=rest)), shelved
    raise RefusalError(Reason.NOT_NOW)
