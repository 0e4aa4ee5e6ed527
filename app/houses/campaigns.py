"""A house's campaign between games: the ceremony after one, and a new season."""

from collections.abc import Set
from typing import Any

from msgspec.structs import replace

from app.houses.house import Entry, Hands, house_of, with_campaign, with_house
from app.rooms import hosts, play
from app.rooms.changes import Change, Tap
from app.rooms.people import Device, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room


def rite(room: Room) -> str | None:
    """The action that the ceremony waits for."""
    return room.rules.legacy.rite(room.campaign) if room.rules.legacy else None


def ceremony_in_lobby(room: Room) -> Entry | None:
    """The finished game whose ceremony came in a house file and has not been closed yet."""
    house = house_of(room)
    return house.latest[-1] if house.ceremony_in_lobby else None


def winners(room: Room) -> list[Player]:
    """Who won the last game, whether it ended here or came in a house file."""
    if entry := ceremony_in_lobby(room):
        won = {entry.players[colour].id for colour in entry.winners}
        return [player for player in room.players if player.id in won]
    return [room.seats[colour] for colour in room.winners]


def may_perform(room: Room, device: Device | None, present: Set[Device]) -> bool:
    """The winners perform the ceremony. If none of them is here, whoever leads does."""
    holders = {winner.holder for winner in winners(room)} - {None}
    return device in holders or (room.is_led_by(device, present) and holders.isdisjoint(present))


def outcomes(room: Room) -> dict[str, Any]:
    """The actions that perform the waiting rite, each with the campaign that it leads to."""
    legacy, due = room.rules.legacy, rite(room)
    if legacy is None or due is None:
        return {}
    return {due: legacy.perform(room.campaign), **legacy.choices(room.campaign)}


def perform(room: Room, tap: Tap, action: str) -> Change:
    play.require_this_position(room, tap)
    require(action in outcomes(room), Reason.ILLEGAL)
    require(may_perform(room, tap.device, tap.present), Reason.NOT_YOURS)
    return Change(performed(room, action))


def performed(room: Room, action: str) -> Room:
    room = with_campaign(room, outcomes(room)[action])
    return with_house(room, hands=Hands()).with_match(room.match)


def conclude(room: Room) -> Room:
    """Performs the rest of a ceremony that the family skips, so that nothing earned is lost."""
    while room.rules.legacy and rite(room):
        room = with_campaign(room, room.rules.legacy.perform(room.campaign))
    return with_house(room, ceremony_in_lobby=False, hands=Hands())


def begin_a_season(room: Room, tap: Tap) -> Room:
    """Begins the season that is waiting, and goes to the lobby with its game on the table."""
    hosts.require_leader(room, tap)
    require(room.status != "playing", Reason.BEGUN)
    for game, legacy, campaign in room.campaigns:
        if begun := legacy.next_season(campaign):
            return with_campaign(replace(play.to_the_lobby(conclude(room)), game=game.id), begun)
    # The second of a double tap needs no explaining.
    require(tap.version in (None, room.version), Reason.STALE)
    raise RefusalError(Reason.NO_NEXT_SEASON)
