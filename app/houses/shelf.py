"""Games that a house has set aside for another day."""

from msgspec.structs import replace

from app.houses.house import Shelved
from app.houses.upkeep import hosted
from app.rooms import play, seating
from app.rooms.people import Device
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Move, Room, Tap

MOST_SHELVED = 4


def shelve(room: Room, device: Device) -> Change:
    house = hosted(room, device)
    if room.match is None or room.result:
        raise RefusalError(Reason.NOT_NOW)
    require(len(house.shelved) < MOST_SHELVED, Reason.SHELF_FULL)
    shelved = Shelved(room.version, room.match, tuple(room.seats.values()), room.game)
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
    room, logged = (
        room.with_game(shelved.game or room.game).with_match(shelved.match),
        f"resume:{shelved.id}",
    )
    change = Change(room)
    for then in shelved.players:
        player = change.room.seats[then.colour]
        shared = player.device != then.device and len(room.owned_by(player.device)) > 1
        if shared or player.stand_in != then.stand_in:
            change = play.hand_seat_on(change.room, tap, player)
            logged += f" {change.move.action}" if change.move else ""
        if change.finished:
            # Ending a look has ended the game, and this change carries its line of the chronicle.
            break
    return replace(change, move=Move(None, logged))


def discard(room: Room, device: Device, number: str) -> Room:
    hosted(room, device)
    return _taken_down(room, number)[0]


def _taken_down(room: Room, number: str) -> tuple[Room, Shelved]:
    if room.house is None:
        raise RefusalError(Reason.ILLEGAL)
    for shelved in room.house.shelved:
        if str(shelved.id) == number:
            rest = tuple(other for other in room.house.shelved if other is not shelved)
            return replace(room, house=replace(room.house, shelved=rest)), shelved
    raise RefusalError(Reason.NOT_NOW)
