"""Knocks: a device asks for a seat, or to come in, and somebody who is there approves."""

from collections.abc import Set

from msgspec.structs import replace

from app.rooms import absence, play, seating
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Device, Knock, Player, Room, Tap

MOST_KNOCKS = 12


def approvers(room: Room, knocker: Device | None) -> set[Device]:
    seated = {player.holder for player in room.seats.values() if player.holder}
    return {device for device in (room.host, *seated) if device != knocker}


def claim(room: Room, tap: Tap, player: Player) -> Change:
    """That is me."""
    require(player.bot is None, Reason.NAME_TAKEN)
    if player.device in (tap.device, None) or _nobody_to_ask(room, tap.device, tap.present):
        return _hand_over(room, tap, player, tap.device)
    return Change(knock(room, tap.device, player.id))


def borrow(room: Room, tap: Tap, colour: str) -> Change:
    player = absence.absent(room, tap, colour)
    if room.is_led_by(tap.device, tap.present) or _nobody_to_ask(room, tap.device, tap.present):
        return absence.lend(room, tap, player, tap.device)
    return Change(knock(room, tap.device, player.id, borrows=True))


def knock(room: Room, device: Device, player: int | None, *, borrows: bool = False) -> Room:
    if any((k.device, k.player, k.borrows) == (device, player, borrows) for k in room.knocks):
        return room
    room, number = room.with_new_id()
    knocks = (*room.knocks, Knock(number, device, player, borrows))
    return replace(room, knocks=knocks[-MOST_KNOCKS:])


def allow(room: Room, tap: Tap, number: str) -> Change:
    asked = _numbered(room, number)
    require(tap.device in approvers(room, asked.device), Reason.NOT_YOURS)
    return _grant(room, tap, asked)


def deny(room: Room, tap: Tap, number: str) -> Room:
    """Whoever knocked may also think better of it."""
    asked = _numbered(room, number)
    require(tap.device in {asked.device, *approvers(room, asked.device)}, Reason.NOT_YOURS)
    return _without(room, asked)


def settle(room: Room, tap: Tap) -> Change:
    """What follows from who has come or gone: owners get their seats back, and a device that is
    still waiting for a seat gets it once nobody is left to ask."""
    room = absence.welcome_back(room, tap.present)
    for asked in room.knocks:
        waits = asked.player is not None and asked.device in tap.present
        if waits and _nobody_to_ask(room, asked.device, tap.present):
            return _grant(room, tap, asked)
    return Change(room)


def _nobody_to_ask(room: Room, knocker: Device, present: Set[Device]) -> bool:
    return approvers(room, knocker).isdisjoint(present)


def _grant(room: Room, tap: Tap, asked: Knock) -> Change:
    room = _without(room, asked)
    if asked.player is None:
        return Change(replace(room, knocks=(*room.knocks, replace(asked, allowed=True))))
    player = seating.numbered(room, str(asked.player))
    if not asked.borrows:
        return _hand_over(room, tap, player, asked.device)
    if player.seated and absence.is_away(player, tap.present):
        return absence.lend(room, tap, player, asked.device)
    return Change(room)


def _hand_over(room: Room, tap: Tap, player: Player, device: Device) -> Change:
    if player.device == device:
        return Change(seating.take_up(room, player.on_their_own()))
    # A device new to the room is taken for the player coming back. One that has a player already
    # is somebody else: it gets the seat, but neither the hosting nor a look at an open peek.
    comes_back = not (room.owned_by(device) or room.held_by(device))
    room = _follow_the_host(room, tap, player, device, comes_back=comes_back)
    room = replace(room, knocks=tuple(k for k in room.knocks if k.player != player.id))
    player = replace(player.on_their_own(), device=device)
    if comes_back or not player.seated:
        return Change(seating.take_up(room, player))
    return play.hand_seat_on(room, tap, player)


def _follow_the_host(
    room: Room, tap: Tap, player: Player, device: Device, *, comes_back: bool
) -> Room:
    """Any of several players on the host's device may be a child, so hosting leaves that device
    only with the last of them."""
    is_host = player.id == room.host_player
    staying = [other for other in room.owned_by(room.host) if other.id != player.id]
    if staying:
        # With the old device gone, this may be a family that moves to a new one, elf by elf.
        moving = comes_back and room.host not in tap.present
        return replace(room, host_player=staying[0].id) if is_host and not moving else room
    has_the_host = any(other.id == room.host_player for other in room.owned_by(device))
    follows = comes_back if is_host else has_the_host and player.device == room.host
    return replace(room, host=device) if follows else room


def _without(room: Room, asked: Knock) -> Room:
    return replace(room, knocks=tuple(other for other in room.knocks if other != asked))


def _numbered(room: Room, number: str) -> Knock:
    for asked in room.knocks:
        if str(asked.id) == number:
            return asked
    raise RefusalError(Reason.NOT_NOW)
