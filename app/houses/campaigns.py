"""A house's campaign: crediting a finished game, and the ceremony after it."""

from collections.abc import Set

from msgspec.structs import replace

from app.games.protocol import Result
from app.houses.house import Entry, Who
from app.rooms.people import Device
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Move, Room, Tap

ENTRIES_AT_HAND = 3


def credit(room: Room, move: Move, result: Result, now: float) -> Change:
    """Part of the write that finishes the game, so it happens exactly once."""
    if room.house is None or room.match is None:
        return Change(room, move)
    winner = room.seats[result.order[0]]
    players = {colour: Who(player.id, player.name) for colour, player in room.seats.items()}
    entry = Entry(room.house.games + 1, int(now), winner.colour, players)
    house = replace(
        room.house,
        campaign=room.legacy.after(room.campaign, room.match.state),
        latest=(*room.house.latest, entry)[-ENTRIES_AT_HAND:],
    )
    room = replace(room, house=house).with_player(replace(winner, wins=winner.wins + 1))
    return Change(room, move, entry)


def rite(room: Room) -> str | None:
    """The action that the ceremony waits for."""
    return room.legacy.rite(room.campaign) if room.house else None


def may_perform(room: Room, device: Device | None, present: Set[Device]) -> bool:
    """It is the winner's honour. If they are not there, it falls to whoever leads."""
    result = room.result
    winner = room.seats[result.order[0]] if result else None
    if winner and winner.colour in room.held_by(device):
        return True
    return room.is_led_by(device, present) and not (winner and winner.holder in present)


def perform(room: Room, tap: Tap, action: str) -> Change:
    require(action == rite(room), Reason.ILLEGAL)
    require(may_perform(room, tap.device, tap.present), Reason.NOT_YOURS)
    return Change(_step(room).with_match(room.match))


def conclude(room: Room) -> Room:
    """Nothing that was earned waits for a ceremony that the family has skipped."""
    while rite(room):
        room = _step(room)
    return room


def _step(room: Room) -> Room:
    assert room.house
    return replace(room, house=replace(room.house, campaign=room.legacy.perform(room.campaign)))
