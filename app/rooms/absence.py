"""A table that does not wait: a bot covers an absent seat, or another device borrows it."""

from collections.abc import Set

from msgspec.structs import replace

from app.rooms import play, seating
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap


def is_away(player: Player, present: Set[Device]) -> bool:
    """A seat that is lent or covered still has an owner who is away."""
    return player.bot is None and (player.left or player.device not in present)


def cover(room: Room, tap: Tap, colour: str) -> Change:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    player = absent(room, tap, colour)
    if player.covered:
        return Change(room)
    return play.hand_seat_on(room, tap, replace(player, covered=True, lent_to=None))


def lend(room: Room, tap: Tap, player: Player, device: Device) -> Change:
    if player.lent_to == device:
        return Change(room)
    return play.hand_seat_on(room, tap, replace(player, covered=False, lent_to=device))


def wait_for(room: Room, tap: Tap, colour: str) -> Change:
    """Takes the seat back from the bot or the borrower, so that it waits for its owner."""
    player = seating.seated(room, colour)
    allowed = tap.device == player.lent_to or room.is_led_by(tap.device, tap.present)
    require(allowed, Reason.HOST_ONLY)
    if not (player.covered or player.lent_to):
        return Change(room)
    return play.hand_seat_on(room, tap, player.on_their_own())


def absent(room: Room, tap: Tap, colour: str) -> Player:
    player = seating.seated(room, colour)
    require(room.status != "finished" and not player.left, Reason.NOT_NOW)
    require(is_away(player, tap.present) and player.device != tap.device, Reason.NOT_AWAY)
    return player
