"""Games that a house has set aside for another day."""

from msgspec.structs import replace

from app.houses import campaigns
from app.houses.house import Shelved, house_of, with_house
from app.rooms import hosts, play, seating, sights
from app.rooms.changes import Change, Finished, Move, Tap
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

MOST_SHELVED = 4


def shelve(room: Room, tap: Tap) -> Change:
    play.require_same_game(room, tap)
    hosts.require_leader(room, tap)
    house = house_of(room)
    if room.match is None or room.result:
        raise RefusalError(Reason.NOT_NOW)
    require(len(house.shelved) < MOST_SHELVED, Reason.SHELF_FULL)
    players = tuple(replace(player, knows=None) for player in room.seats.values())
    match = replace(room.match, meanwhile={})
    shelved = Shelved(room.version, match, players, room.game, int(tap.now))
    room = with_house(room, shelved=(*house.shelved, shelved))
    return Change(play.to_the_lobby(room), (Move(None, f"shelve:{shelved.id}"),))


def resume(room: Room, tap: Tap, number: int) -> Change:
    hosts.require_leader(room, tap)
    require(room.match is None, Reason.BEGUN)
    room, shelved = _taken_down(campaigns.conclude(room), number)
    for player in room.seats.values():
        room = seating.unseat(room, player)
    now = {player.id: player for player in room.players}
    for then in shelved.players:
        player = now.get(then.id, then).on_their_own()
        player = replace(player, played_by=then.played_by) if then.left else player
        room = room.with_player(replace(player, colour=then.colour, seated=True))
    room = replace(room, game=shelved.game).with_match(shelved.match)
    change, logged = Change(room), f"resume:{shelved.id}"
    for then in shelved.players:
        player = change.room.seats[then.colour]
        if _is_a_rival(room, player.expected_at, shelved, then):
            player = replace(player, expected_at=None)
            change = replace(change, room=change.room.with_player(player))
        with_a_rival = _is_a_rival(room, player.device, shelved, then)
        if with_a_rival or then.stand_in:
            left = sights.forget(change.room, then.colour) if with_a_rival else change.room
            change = play.hand_seat_on(left, tap, player)
            logged += f" {move.action}" if (move := change.effect(Move)) else ""
        if change.effect(Finished):
            # Ending a look has ended the game, and this change carries its line of the chronicle.
            break
    return change.with_effect(Move(None, logged))


def discard(room: Room, tap: Tap, number: int) -> Room:
    hosts.require_host(room, tap.device)
    return _taken_down(room, number)[0]


def _is_a_rival(room: Room, device: Device | None, shelved: Shelved, then: Player) -> bool:
    """Between games anybody may take an absent person. That must not open their secrets to a
    device that plays another seat of this game, unless the two shared a device then."""
    if device in (None, then.device) or room.is_hosted_by(device):
        return False
    others = [other for other in shelved.players if other is not then]
    apart = [other for other in others if then.device is None or other.device != then.device]
    return any(room.seats[other.colour].device == device for other in apart)


def _taken_down(room: Room, number: int) -> tuple[Room, Shelved]:
    games = {each.id: each for each in house_of(room).shelved}
    require(number in games, Reason.NOT_NOW)
    taken = games.pop(number)
    return with_house(room, shelved=tuple(games.values())), taken
