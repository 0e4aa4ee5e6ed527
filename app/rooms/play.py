"""A game in a room, from its start to the rematch."""

from collections.abc import Sequence
from typing import Any

import msgspec

from app.games.protocol import FEWEST_PLAYERS, Colour
from app.rooms import bots, legacy, options, seating
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Change, Match, Move, Player, Room, Tap


def start(room: Room, tap: Tap) -> Change:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    require(room.match is None, Reason.BEGUN)
    require(len(room.seats) >= FEWEST_PLAYERS, Reason.TOO_FEW)
    chosen = options.in_force(room)
    state = room.rules.start(tuple(room.seats), chosen, tap.chance)
    # With the draws that are logged beside it, this is all that a replay needs.
    logged = f"start {room.game} {msgspec.json.encode(chosen).decode()}"
    return Change(room.with_match(Match(state)), Move(None, logged))


def move(room: Room, tap: Tap, action: str, version: int | None) -> Change:
    require(version is not None, Reason.MALFORMED)
    require(version == room.version, Reason.STALE)
    turn = room.turn
    if turn is None:
        return legacy.perform(room, tap, action)
    require(turn.seat in room.held_by(tap.device), Reason.NOT_YOUR_TURN)
    require(action in turn.actions, Reason.ILLEGAL)
    return _apply(room, tap, turn.seat, action)


def bot_move(room: Room, tap: Tap, version: int) -> Change:
    player = bots.to_move(room)
    if player is None or version != room.version:
        raise RefusalError(Reason.STALE)
    return _apply(room, tap, player.colour, bots.choose(room, player, tap.whim))


def hand_seat_on(room: Room, tap: Tap, player: Player) -> Change:
    """Stores a player whose seat somebody else now plays, and ends any secret look of theirs."""
    turn = room.turn
    looks = room.rules.looks_away & set(turn.actions) if turn and turn.seat == player.colour else ()
    room = room.with_player(player)
    return _apply(room, tap, player.colour, min(looks)) if looks else Change(room)


def remove(room: Room, tap: Tap, colour: str) -> Change:
    player = seating.seated(room, colour)
    # In the lobby, a bot's going or a house's player sitting out destroys nothing.
    harmless = room.match is None and (
        player.bot or (room.house and player.device not in tap.present)
    )
    allowed = harmless and room.is_led_by(tap.device, tap.present)
    require(allowed or tap.device in (room.host, player.device), Reason.HOST_ONLY)
    require(room.status != "finished", Reason.NOT_NOW)
    without = seating.unseat(room, player)
    if room.match is None:
        return Change(without)
    # Or claiming the absent host's seat would be a way to throw them out of the game.
    require(tap.device == room.host or player.id != room.host_player, Reason.HOST_ONLY)
    if len(without.seats) >= FEWEST_PLAYERS:
        state, events = room.rules.leave(room.match.state, player.colour, tap.chance)
        return _moved(without, tap, player.colour, "leave", state, events)
    # Nobody's leaving ends the game for the one who stays, nor does the same tap sent twice.
    require(not player.bot, Reason.TOO_FEW)
    room = bots.seat_one(without, player.colour, "normal")
    return hand_seat_on(room, tap, room.seats[player.colour])


def abandon(room: Room, tap: Tap) -> Change:
    require(tap.device == room.host, Reason.HOST_ONLY)
    require(room.status == "playing", Reason.NOT_NOW)
    return Change(room.with_match(None), Move(None, "abandon"))


def rematch(room: Room, tap: Tap) -> Change:
    require(room.is_led_by(tap.device, tap.present), Reason.HOST_ONLY)
    require(room.status == "finished", Reason.NOT_NOW)
    return Change(legacy.conclude(room).with_match(None))


def _apply(room: Room, tap: Tap, seat: Colour, action: str) -> Change:
    assert room.match
    state, events = room.rules.apply(room.match.state, action, tap.chance)
    return _moved(room, tap, seat, action, state, events)


def _moved(
    room: Room, tap: Tap, seat: Colour, action: str, state: Any, events: Sequence[Any]
) -> Change:
    room = room.with_match(bots.after(room, state, events, tap.whim))
    logged = Move(seat, action, events)
    result = room.result
    return legacy.credit(room, logged, result, tap.now) if result else Change(room, logged)
