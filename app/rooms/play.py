"""A game in a room, from its start to the rematch."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from app.games.protocol import FEWEST_PLAYERS, Colour
from app.rooms import options, seating
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Match, Move, Room, Tap


def start(room: Room, tap: Tap) -> Change:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    require(room.match is None, Reason.BEGUN)
    require(len(room.seats) >= FEWEST_PLAYERS, Reason.TOO_FEW)
    chosen = options.in_force(room)
    state = room.rules.start(tuple(room.seats), chosen, tap.chance)
    # With the draws that are logged beside it, this is all that a replay needs.
    logged = f"start {room.game} {msgspec.json.encode(chosen).decode()}"
    return Change(_with_match(room, Match(state)), Move(None, logged))


def move(room: Room, tap: Tap, action: str, version: int | None) -> Change:
    require(version is not None, Reason.MALFORMED)
    require(version == room.version, Reason.STALE)
    turn = room.turn
    if room.match is None or turn is None:
        raise RefusalError(Reason.ILLEGAL)
    require(turn.seat in room.held_by(tap.device), Reason.NOT_YOUR_TURN)
    require(action in turn.actions, Reason.ILLEGAL)
    state, events = room.rules.apply(room.match.state, action, tap.chance)
    return _moved(room, turn.seat, action, state, events)


def remove(room: Room, tap: Tap, colour: str) -> Change:
    player = seating.seated(room, colour)
    require(tap.device in (room.host, player.device), Reason.HOST_ONLY)
    require(room.status != "finished", Reason.STALE)
    without = seating.unseat(room, player.colour)
    if room.match is None:
        return Change(without)
    if len(without.seats) < FEWEST_PLAYERS:
        return abandon(without, tap)
    state, events = room.rules.leave(room.match.state, player.colour, tap.chance)
    return _moved(without, player.colour, "leave", state, events)


def abandon(room: Room, tap: Tap) -> Change:
    require(tap.device == room.host, Reason.HOST_ONLY)
    require(room.status == "playing", Reason.STALE)
    return Change(_with_match(room, None), Move(None, "abandon"))


def rematch(room: Room, tap: Tap) -> Change:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    require(room.status == "finished", Reason.STALE)
    return Change(_with_match(room, None))


def _moved(room: Room, seat: Colour, action: str, state: Any, events: Sequence[Any]) -> Change:
    return Change(_with_match(room, Match(state)), Move(seat, action, events))


def _with_match(room: Room, match: Match | None) -> Room:
    return replace(room, match=match, version=room.version + 1)
