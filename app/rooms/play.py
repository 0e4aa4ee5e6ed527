"""A game in a room, from its start to the rematch."""

from collections.abc import Sequence, Set
from typing import Any

import msgspec
from msgspec.structs import replace

from app.games.protocol import FEWEST_PLAYERS, Colour
from app.rooms import answers, bots, hosts, meanwhile, notes, options, seating, sights
from app.rooms.changes import Change, Finished, Move, Tap
from app.rooms.match import Match
from app.rooms.people import Device, Gone, Player, Who
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room


def require_same_game(room: Room, tap: Tap) -> None:
    """Refuses a tap that was made during an earlier game. Later moves of this game are fine."""
    require(tap.version is None or tap.version >= room.begun, Reason.STALE)


def require_this_position(room: Room, tap: Tap) -> None:
    require(tap.version is not None, Reason.MALFORMED)
    require(tap.version == room.version, Reason.STALE)


def start(room: Room, tap: Tap) -> Change:
    hosts.require_leader(room, tap)
    require(room.match is None, Reason.BEGUN)
    require(len(room.seats) >= FEWEST_PLAYERS, Reason.TOO_FEW)
    return begin(room, tap)


def begin(room: Room, tap: Tap) -> Change:
    chosen = options.in_force(room)
    state = room.rules.start(tuple(room.seats), chosen, tap.chance)
    # With the draws that are logged beside it, this is all that a replay needs.
    logged = f"start {room.game} {msgspec.json.encode(chosen).decode()}"
    # What was said in the lobby must not lie over the game.
    room = replace(room, notes=tuple(replace(note, read=True) for note in room.notes))
    return Change(room.with_match(Match(state, rules=room.rules.version)), (Move(None, logged),))


def move(room: Room, tap: Tap, action: str) -> Change:
    require_this_position(room, tap)
    turn = room.turn
    if turn is None:
        raise RefusalError(Reason.ILLEGAL)
    require(turn.seat in room.held_by(tap.device), Reason.NOT_YOUR_TURN)
    assert room.match
    require(action in (*turn.actions, *room.rules.aids(room.match.state)), Reason.ILLEGAL)
    return _apply(room, tap, turn.seat, action)


def bot_move(room: Room, tap: Tap, version: int) -> Change:
    player = bots.to_move(room)
    if player is None or version != room.version:
        raise RefusalError(Reason.STALE)
    return _apply(room, tap, player.colour, bots.choose(room, player, tap.unlogged_chance))


def adjust(before: Room, room: Room, tap: Tap) -> Change:
    """Tells a running game of the seat whose options have just been set."""
    if room.match is None or room.rules.adjust is None:
        return Change(room)
    for was, now in zip(before.seats.values(), room.seats.values(), strict=True):
        if now != was:
            chosen = options.in_force(room).seats[now.colour]
            state, events = room.rules.adjust(room.match.state, now.colour, chosen, tap.chance)
            if state != room.match.state:
                logged = f"option {msgspec.json.encode(chosen).decode()}"
                return _moved(room, tap, now.colour, logged, state, events)
    return Change(room)


def ask_again(room: Room, tap: Tap) -> Room:
    """Notes that this device's players want another game, even if it does not lead."""
    held = room.held_by(tap.device)
    require(held, Reason.NOT_YOURS)
    if room.match is None or room.result is None:
        raise RefusalError(Reason.NOT_NOW)
    again = tuple(seat for seat in room.seats if seat in (*room.match.again, *held))
    return replace(room, match=replace(room.match, again=again))


def hand_seat_on(room: Room, tap: Tap, player: Player) -> Change:
    """Stores a player whose seat somebody else now plays, and ends any secret look there."""
    room = sights.change_hands(room, player.colour).with_player(player)
    return _end_look(room, tap) if room.turn and room.turn.seat == player.colour else Change(room)


def look_away(before: Room, change: Change, tap: Tap) -> Change:
    """Ends a secret look that a change has left open in a seat that has changed hands."""
    turn = change.room.turn
    if change.effect(Move) or not (turn and before.turn):
        return change
    same = before.seats[turn.seat].stand_in == change.room.seats[turn.seat].stand_in
    return change if same else _end_look(change.room, tap)


def why_not_remove(
    room: Room, device: Device | None, present: Set[Device], player: Player
) -> Reason | None:
    allowed = device is not None and (device == player.device or room.is_hosted_by(device))
    if room.match is None:
        # In the lobby, the going of a bot or of somebody who is not there destroys nothing.
        harmless = player.device not in present and room.is_led_by(device, present)
        return None if allowed or harmless else Reason.HOST_ONLY
    if not allowed:
        return Reason.HOST_ONLY
    if room.status == "finished" or player.left:
        return Reason.NOT_NOW
    # Nobody's leaving ends the game for the one who stays, nor does the same tap sent twice.
    return Reason.TOO_FEW if player.bot and len(room.seats) <= FEWEST_PLAYERS else None


def remove(room: Room, tap: Tap, colour: str) -> Change:
    require_same_game(room, tap)
    player = seating.seated(room, colour)
    if reason := why_not_remove(room, tap.device, tap.present, player):
        raise RefusalError(reason)
    if player.device != tap.device:
        room = notes.tell(room, player.device, "removed", player)
    elif room.match:
        room = notes.tell(room, player.device, "left", player)
    without = seating.unseat(room, player)
    if room.match is None:
        return Change(without)
    if player.colour in room.rules.placed(room.match.state):
        return Change(room.with_player(replace(player, played_by=Gone())))
    if len(without.seats) >= FEWEST_PLAYERS:
        state, events = room.rules.leave(room.match.state, player.colour, tap.chance)
        gone = {**room.match.gone, player.colour: Who(player.id, player.name)}
        without = replace(without, match=replace(room.match, gone=gone))
        return _moved(without, tap, player.colour, "leave", state, events)
    room = bots.seat_one(without, player.colour, "normal")
    return hand_seat_on(room, tap, room.seats[player.colour])


def abandon(room: Room, tap: Tap) -> Change:
    require_same_game(room, tap)
    hosts.require_leader(room, tap)
    require(room.status == "playing", Reason.NOT_NOW)
    return Change(to_the_lobby(room), (Move(None, "abandon"),))


def rematch(room: Room, tap: Tap) -> Change:
    hosts.require_leader(room, tap)
    require(room.status == "finished", Reason.NOT_NOW)
    return Change(to_the_lobby(room))


def to_the_lobby(room: Room) -> Room:
    """Clears the table, and lets go of those who left and were only kept for this game."""
    room = room.with_match(None)
    for player in room.players:
        if player.left:
            room = seating.unseat(room, player)
    return seating.seat_those_next(room)


def finish(room: Room, now: float) -> Change:
    """Stores the match as finished."""
    assert room.match
    people = room.match.gone | {colour: Who(p.id, p.name) for colour, p in room.seats.items()}
    finished = Finished(room.game, room.match.rules, people, room.winners, room.match.state)
    return room.kind.credit(answers.after_a_game(room), now).with_effect(finished)


def _end_look(room: Room, tap: Tap) -> Change:
    assert room.turn
    looks = room.rules.looks_away & set(room.turn.actions)
    return _apply(room, tap, room.turn.seat, min(looks)) if looks else Change(room)


def _apply(room: Room, tap: Tap, seat: Colour, action: str) -> Change:
    assert room.match
    state, events = room.rules.apply(room.match.state, action, tap.chance)
    return answers.noted(room, _moved(room, tap, seat, action, state, events), tap)


def _moved(
    room: Room, tap: Tap, seat: Colour, action: str, state: Any, events: Sequence[Any]
) -> Change:
    assert room.match
    match = replace(
        room.match,
        state=state,
        memories=bots.memories(room, state, events, tap.unlogged_chance),
        sights=sights.after(room, state, events, tap.unlogged_chance),
    )
    room, logged = meanwhile.pose(room.with_match(match)), Move(seat, action, events)
    return finish(room, tap.now).with_effect(logged) if room.result else Change(room, (logged,))
