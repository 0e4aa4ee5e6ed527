"""Knocks: a device asks for a seat, or to come in, and somebody who is there approves."""

from collections.abc import Set

from msgspec.structs import replace

from app.rooms import absence, holding, notes, seating
from app.rooms.people import Device, Knock, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Room, Tap

MOST_KNOCKS = 12


def approvers(room: Room, knocker: Device | None, player: int | None = None) -> set[Device]:
    """The host, those who play, and the device of whoever is asked for."""
    seated = (each.holder for each in room.seats.values())
    asked_for = (each.device for each in room.players if each.id == player)
    return {device for device in (room.host, *seated, *asked_for) if device and device != knocker}


def claim(room: Room, tap: Tap, player: Player) -> Change:
    """That is me."""
    require(player.bot is None, Reason.NAME_TAKEN)
    if player.own_device == player.device == tap.device:
        return Change(seating.take_up(room, player))
    is_theirs = player.device is None or player.came_from == tap.device
    if is_theirs or _nobody_to_ask(room, tap.device, player.id, tap.present):
        return holding.move(room, tap, player, tap.device, approved=False)
    return Change(knock(room, tap.device, player.id))


def borrow(room: Room, tap: Tap, colour: str) -> Change:
    player = absence.absent(room, tap, colour)
    leads = room.is_led_by(tap.device, tap.present)
    if leads or _nobody_to_ask(room, tap.device, player.id, tap.present):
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
    require(tap.device in approvers(room, asked.device, asked.player), Reason.NOT_YOURS)
    return _grant(room, tap, asked, approved=True)


def deny(room: Room, tap: Tap, number: str) -> Room:
    """Whoever knocked may also think better of it."""
    asked = _numbered(room, number)
    allowed = {asked.device, *approvers(room, asked.device, asked.player)}
    require(tap.device in allowed, Reason.NOT_YOURS)
    room = _without(room, asked)
    if asked.player is None or asked.device == tap.device:
        return room
    return notes.tell(room, asked.device, "refused", seating.numbered(room, str(asked.player)))


def settle(room: Room, tap: Tap) -> Change:
    """The next change that follows from who has come or gone: people get back what is theirs, and
    a device that is still waiting for a seat gets it once nobody is left to ask."""
    if room.shut_out and not tap.present.isdisjoint(room.shut_out):
        room = replace(room, shut_out=tuple(d for d in room.shut_out if d not in tap.present))
    back = holding.come_back(room, tap)
    if back.room != room:
        return back
    for asked in room.knocks:
        waits = asked.player is not None and asked.device in tap.present
        if waits and _nobody_to_ask(room, asked.device, asked.player, tap.present):
            return _grant(room, tap, asked, approved=False)
    return Change(room)


def _nobody_to_ask(room: Room, knocker: Device, player: int | None, present: Set[Device]) -> bool:
    return approvers(room, knocker, player).isdisjoint(present)


def _grant(room: Room, tap: Tap, asked: Knock, *, approved: bool) -> Change:
    room = _without(room, asked)
    if asked.player is None:
        return Change(replace(room, knocks=(*room.knocks, replace(asked, allowed=True))))
    player = seating.numbered(room, str(asked.player))
    if not asked.borrows:
        return holding.move(room, tap, player, asked.device, approved=approved)
    if player.seated and not player.left and absence.is_away(player, tap.present):
        return absence.lend(room, tap, player, asked.device)
    return Change(room)


def _without(room: Room, asked: Knock) -> Room:
    return replace(room, knocks=tuple(other for other in room.knocks if other != asked))


def _numbered(room: Room, number: str) -> Knock:
    for asked in room.knocks:
        if str(asked.id) == number:
            return asked
    raise RefusalError(Reason.NOT_NOW)
