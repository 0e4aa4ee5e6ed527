"""A house's campaign: crediting a finished game, the ceremony after it, and a new season."""

from collections.abc import Set

from msgspec.structs import replace

from app.games.protocol import Result
from app.games.registry import GAMES
from app.houses.house import Entry
from app.houses.keepsakes import offers
from app.rooms import seating
from app.rooms.match import Finished
from app.rooms.people import Device, Player, Who
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Move, Room, Tap

ENTRIES_AT_HAND = 3


def credit(room: Room, move: Move | None, result: Result, now: float) -> Change:
    """Part of the write that finishes the game, so it happens exactly once."""
    if room.house is None or room.match is None:
        return Change(room, move)
    first, *others = room.winners or (None,)
    players = {colour: Who(player.id, player.name) for colour, player in room.seats.items()}
    entry = Entry(
        room.house.games + 1,
        int(now),
        first,
        players,
        room.game,
        tuple(filter(None, others)),
        room.match.unlogged,
        room.match.rules,
    )
    legacy = room.rules.legacy
    house = replace(
        room.house,
        campaign=legacy and legacy.after(room.campaign, room.match.state),
        latest=(*room.house.latest, entry)[-ENTRIES_AT_HAND:],
    )
    for winner in [room.seats[colour] for colour in entry.winners]:
        room = room.with_player(replace(winner, wins=winner.wins + 1))
    return Change(offers.owe(replace(room, kind=house), now), move, entry)


def finish(room: Room, move: Move | None, now: float) -> Change:
    """The write in which a match is stored as finished."""
    assert room.match
    assert room.result
    people = room.match.gone | {colour: Who(p.id, p.name) for colour, p in room.seats.items()}
    finished = Finished(room.game, room.match.rules, people, room.winners, room.match.state)
    return replace(credit(room, move, room.result, now), finished=finished)


def marks(room: Room) -> dict[str, int]:
    """Of all its games, whichever is on the table."""
    return {
        name: number
        for game, campaign in room.campaigns.items()
        if (legacy := GAMES[game].legacy)
        for name, number in legacy.marks(campaign).items()
    }


def rite(room: Room) -> str | None:
    """The action that the ceremony waits for."""
    return room.legacy.rite(room.campaign) if room.house and room.rules.legacy else None


def ceremony_in_lobby(room: Room) -> Entry | None:
    """The game whose ceremony came in a file, until the family goes on."""
    return room.house.latest[-1] if room.house and room.house.ceremony_in_lobby else None


def winners(room: Room) -> list[Player]:
    """Of the game that has just ended, here or in the house that the file came from."""
    if entry := ceremony_in_lobby(room):
        won = {entry.players[colour].id for colour in entry.winners}
        return [player for player in room.players if player.id in won]
    return [room.seats[colour] for colour in room.winners]


def may_perform(room: Room, device: Device | None, present: Set[Device]) -> bool:
    """It is the winners' honour. If none is there, it falls to whoever leads."""
    holders = {winner.holder for winner in winners(room)} - {None}
    return device in holders or (room.is_led_by(device, present) and holders.isdisjoint(present))


def perform(room: Room, tap: Tap, action: str) -> Change:
    choices = room.legacy.choices(room.campaign) if rite(room) else {}
    require(action == rite(room) or action in choices, Reason.ILLEGAL)
    require(may_perform(room, tap.device, tap.present), Reason.NOT_YOURS)
    performed = _with(room, choices[action]) if action in choices else _step(room)
    return Change(performed.with_match(room.match))


def conclude(room: Room) -> Room:
    """Nothing that was earned waits for a ceremony that the family has skipped."""
    while rite(room):
        room = _step(room)
    return replace(room, kind=replace(room.house, ceremony_in_lobby=False)) if room.house else room


def begin_a_season(room: Room, tap: Tap, version: int | None) -> Change:
    """It leads to the lobby, with the game whose season it is on the table."""
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    require(room.status != "playing", Reason.BEGUN)
    for game, campaign in room.campaigns.items():
        if (legacy := GAMES[game].legacy) and (begun := legacy.next_season(campaign)):
            lobby = seating.tidy(conclude(room).with_match(None))
            return Change(_with(lobby.with_game(game), begun))
    # The second of a double tap needs no explaining.
    require(version in (None, room.version), Reason.STALE)
    raise RefusalError(Reason.NO_NEXT_SEASON)


def _step(room: Room) -> Room:
    return _with(room, room.legacy.perform(room.campaign))


def _with(room: Room, campaign: object) -> Room:
    assert room.house
    return replace(room, kind=replace(room.house, campaign=campaign))
