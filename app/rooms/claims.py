"""That is me: a device gets a player's seat, with the approval of somebody who is there."""

from collections.abc import Set

from msgspec.structs import replace

from app.rooms import play, seating
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Device, Knock, Player, Room, Tap

MOST_KNOCKS = 12


def approvers(room: Room, knocker: Device | None) -> set[Device]:
    seated = {player.device for player in room.seats.values() if player.device}
    return {device for device in (room.host, *seated) if device != knocker}


def claim(room: Room, tap: Tap, player: Player) -> Change:
    if player.device in (tap.device, None) or _nobody_to_ask(room, tap.device, tap.present):
        return _hand_over(room, tap, player, tap.device)
    if any((knock.device, knock.player) == (tap.device, player.id) for knock in room.knocks):
        return Change(room)
    room, number = room.with_new_id()
    knocks = (*room.knocks, Knock(number, tap.device, player.id))
    return Change(replace(room, knocks=knocks[-MOST_KNOCKS:]))


def allow(room: Room, tap: Tap, number: str) -> Change:
    knock = _numbered(room, number)
    require(tap.device in approvers(room, knock.device), Reason.NOT_YOURS)
    return _grant(room, tap, knock)


def deny(room: Room, tap: Tap, number: str) -> Room:
    """Whoever knocked may also think better of it."""
    knock = _numbered(room, number)
    require(tap.device in {knock.device, *approvers(room, knock.device)}, Reason.NOT_YOURS)
    return replace(room, knocks=tuple(other for other in room.knocks if other != knock))


def settle(room: Room, tap: Tap) -> Change:
    """Grants a claim whose maker is still waiting when the last who could approve has gone."""
    for knock in room.knocks:
        if knock.device in tap.present and _nobody_to_ask(room, knock.device, tap.present):
            return _grant(room, tap, knock)
    return Change(room)


def _nobody_to_ask(room: Room, knocker: Device, present: Set[Device]) -> bool:
    return approvers(room, knocker).isdisjoint(present)


def _grant(room: Room, tap: Tap, knock: Knock) -> Change:
    return _hand_over(room, tap, seating.numbered(room, str(knock.player)), knock.device)


def _hand_over(room: Room, tap: Tap, player: Player, device: Device) -> Change:
    # A device new to the room is taken for the player coming back. One that has a player already
    # is somebody else: it gets the seat, but neither the hosting nor a look at an open peek.
    comes_back = player.device == device or not room.owned_by(device)
    if comes_back and player.id == room.host_player and player.device != device:
        room = replace(room, host=device)
    if player.device != device:
        room = replace(room, knocks=tuple(k for k in room.knocks if k.player != player.id))
    room = seating.take_up(room, replace(player, device=device))
    return Change(room) if comes_back else play.look_away(room, tap, player)


def _numbered(room: Room, number: str) -> Knock:
    for knock in room.knocks:
        if str(knock.id) == number:
            return knock
    raise RefusalError(Reason.STALE)
