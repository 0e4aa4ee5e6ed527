"""How a person comes to a device, by tapping "that is me".

1. Somebody who is not at the table moves at once, and nothing is undone later.
2. Somebody who is at the table moves only with a yes, from their own device or from a host's.
3. In a running game, a device that plays another seat only borrows theirs, unless it has a yes.

A host's device needs no yes. Hosting itself never moves: see `hosts.py`.
"""

from msgspec.structs import replace

from app.rooms import absence, knocks, notes, play, seating
from app.rooms.changes import Change, Tap
from app.rooms.people import Borrower, Device, Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Room


def claim(room: Room, tap: Tap, number: int) -> Change:
    player = seating.numbered(room, number)
    require(player.bot is None, Reason.NAME_TAKEN)
    if player.device == tap.device:
        return Change(seating.take_up(room, player))
    if room.is_hosted_by(tap.device):
        return _move(room, tap, player, tap.device)
    if player.device in tap.present:
        return Change(knocks.add(room, tap.device, player.id))
    return _take_unasked(room, tap, player, tap.device)


def allow(room: Room, tap: Tap, number: int) -> Change:
    knock = knocks.numbered(room, number)
    require(tap.device in knocks.approvers(room, knock), Reason.NOT_YOURS)
    if knock.player is None:
        return Change(knocks.let_in(room, knock))
    return _move(room, tap, seating.numbered(room, knock.player), knock.device)


def is_offered(room: Room, device: Device, player: Player) -> bool:
    """Whether a device that plays already is asked if this person plays on it too."""
    claimed = player.played_by == Borrower(device, claimed=True)
    return player.expected_at == device or (claimed and room.status != "playing")


def decline_offers(room: Room, tap: Tap) -> Room:
    device = tap.device
    for player in room.players:
        if is_offered(room, device, player):
            played_by = Borrower(device) if player.lent_to == device else player.played_by
            room = room.with_player(replace(player, expected_at=None, played_by=played_by))
    return room


def settle(room: Room, tap: Tap) -> Change:
    """The next change that follows from who has come or gone. Stand-ins give way, and a device
    that still waits for a person has no need of a yes once that person has left the table."""
    room = knocks.expire(room, tap.now)
    if room.shut_out and not tap.present.isdisjoint(room.shut_out):
        room = replace(room, shut_out=tuple(d for d in room.shut_out if d not in tap.present))
    back = absence.welcome_back(room, tap.present)
    if back != room:
        return play.look_away(room, Change(back), tap)
    for knock in room.knocks:
        if knock.player is not None and knock.device in tap.present:
            player = seating.numbered(room, knock.player)
            if player.device not in tap.present:
                return _take_unasked(knocks.without(room, knock), tap, player, knock.device)
    return Change(room)


def _take_unasked(room: Room, tap: Tap, player: Player, device: Device) -> Change:
    in_the_game = room.status == "playing" and player.seated and not player.left
    plays_another = any(colour != player.colour for colour in room.held_by(device))
    # People who shared a device had no secrets from it, and are no rivals on their next one.
    if in_the_game and plays_another and player.expected_at != device:
        return absence.lend(room, tap, player, Borrower(device, claimed=True))
    return _move(room, tap, player, device)


def _move(room: Room, tap: Tap, player: Player, device: Device) -> Change:
    """The device is theirs from now on, with their seat, their presents and their wardrobe."""
    room = replace(room, knocks=tuple(k for k in room.knocks if k.player != player.id))
    room = notes.drop(room, device)
    if player.device != tap.device:
        room = notes.tell(room, player.device, "moved", player)
    room = _expect_the_rest(room, tap, player, device)
    moved = replace(player.on_their_own(), device=device, expected_at=None)
    if player.stand_in:
        return play.hand_seat_on(room, tap, moved)
    return Change(seating.take_up(room, moved))


def _expect_the_rest(room: Room, tap: Tap, newcomer: Player, device: Device) -> Room:
    """The device goes on offering those whom its newest person has left on a device that is away.
    One that already plays against them expects nobody."""
    is_a_rival = room.status == "playing" and room.held_by(device)
    follows = newcomer.device not in tap.present and (
        newcomer.expected_at == device or not is_a_rival
    )
    for player in room.players:
        if follows and player.device and player.device == newcomer.device:
            room = room.with_player(replace(player, expected_at=device))
        elif player.expected_at == device:
            room = room.with_player(replace(player, expected_at=None))
    return room
