"""A player's age. It decides the defaults of their options, and never undoes a choice."""

from msgspec.structs import replace

from app.rooms import options, seating
from app.rooms.changes import Tap
from app.rooms.people import GivenAge
from app.rooms.refusals import Reason, require
from app.rooms.room import Room

OLDEST = 120
_YEAR = 365 * 24 * 3600


def give(room: Room, tap: Tap, colour: str, years: int) -> Room:
    player = seating.seated(room, colour)
    leads = room.is_led_by(tap.device, tap.present)
    require(leads or player.device == tap.device, Reason.NOT_YOURS)
    require(not player.bot and 1 <= years <= OLDEST, Reason.ILLEGAL)
    require(options.can_change(room), Reason.BEGUN)
    if years == player.age:
        return room
    return room.with_player(replace(player, age=years, given_age=GivenAge(years, int(tap.now))))


def as_of(room: Room, now: float) -> Room:
    """We ask for no birthday, so an age goes up a year after it was given, which is never too
    early. A running game keeps the ages that it is played with."""
    for player in room.players:
        if given := player.given_age:
            age = min(given.years + max(int(now - given.at) // _YEAR, 0), OLDEST)
            if age != player.age and room.status != "playing":
                room = room.with_player(replace(player, age=age))
    return room
