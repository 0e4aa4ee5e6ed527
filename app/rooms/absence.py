"""A table that does not wait: a bot covers an absent seat, or another device borrows it."""

from collections.abc import Set

from msgspec.structs import replace

from app.rooms import hosts, notes, play, seating, sights
from app.rooms.changes import Change, Tap
from app.rooms.people import Borrower, Cover, Device, Player
from app.rooms.refusals import Reason, require
from app.rooms.room import Room


def is_away(player: Player, present: Set[Device]) -> bool:
    """Whether the seat's owner is absent, even if a bot or a borrower plays for them."""
    return player.bot is None and (player.left or player.device not in present)


def welcome_back(room: Room, present: Set[Device]) -> Room:
    """Gives everybody who is present their seat back from any bot or borrower."""
    for player in room.players:
        if player.device in present and (player.stand_in or player.expected_at):
            if isinstance(player.played_by, Borrower) and player.played_by.claimed:
                room = notes.tell(room, player.lent_to, "returned", player)
            if player.stand_in:
                room = sights.change_hands(room, player.colour)
            room = room.with_player(replace(player.on_their_own(), expected_at=None))
    return room


def cover(room: Room, tap: Tap, colour: str) -> Change:
    hosts.require_leader(room, tap)
    return lend(room, tap, absent(room, tap, colour), Cover())


def borrow(room: Room, tap: Tap, colour: str) -> Change:
    return lend(room, tap, absent(room, tap, colour), Borrower(tap.device))


def lend(room: Room, tap: Tap, player: Player, stand_in: Borrower | Cover) -> Change:
    lent = replace(player, played_by=stand_in)
    if lent.stand_in == player.stand_in:
        return Change(room.with_player(lent))
    return play.hand_seat_on(room, tap, lent)


def wait_for(room: Room, tap: Tap, colour: str) -> Change:
    """Takes the seat back from the bot or the borrower, so that it waits for its owner."""
    player = seating.seated(room, colour)
    allowed = tap.device == player.lent_to or room.is_led_by(tap.device, tap.present)
    require(allowed, Reason.HOST_ONLY)
    if not player.stand_in:
        return Change(room)
    return play.hand_seat_on(room, tap, player.on_their_own())


def absent(room: Room, tap: Tap, colour: str) -> Player:
    player = seating.seated(room, colour)
    require(room.status != "finished" and not player.left, Reason.NOT_NOW)
    require(is_away(player, tap.present) and player.device != tap.device, Reason.NOT_AWAY)
    return player
