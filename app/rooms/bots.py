"""Bots' seats and memories. A bot gets its seat's view and events, and nothing else."""

from collections.abc import Sequence
from typing import Any

from app.games.chance import Chance
from app.games.protocol import LEVELS, Colour, Level
from app.rooms import hosts, seating, sights
from app.rooms.changes import Tap
from app.rooms.people import Bot, Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

# Names that read the same in every language.
_NAMES = ("Bip", "Robi", "Zuzu", "Cvak", "Bzum", "Tik", "Pip", "Klik")


def add(room: Room, tap: Tap, level: str) -> Room:
    hosts.require_leader(room, tap)
    for known in LEVELS:
        if known == level:
            require(room.match is None, Reason.BEGUN)
            require(room.free, Reason.FULL)
            return seat_one(room, room.free[0], known)
    raise RefusalError(Reason.NO_SUCH_LEVEL)


def seat_one(room: Room, colour: Colour, level: Level) -> Room:
    room, number = room.with_new_id()
    name = next((name for name in _NAMES if not seating.named(room, name)), f"Bip {number}")
    return room.with_player(Player(number, colour, name, played_by=Bot(level)))


def could_be_called(name: str) -> bool:
    """Whether this is a name that we give to bots. Finished games know them by nothing else."""
    first, _, number = name.partition(" ")
    return name in _NAMES or (first == "Bip" and number.isdecimal())


def to_move(room: Room) -> Player | None:
    """The player on turn, if a bot plays for them."""
    if room.deleted or room.paused or not any(player.level for player in room.players):
        return None
    turn = room.turn
    player = room.seats[turn.seat] if turn else None
    return player if player and player.level else None


def choose(room: Room, player: Player, unlogged_chance: Chance) -> str:
    assert room.match
    assert player.level
    rules = room.rules
    memory = room.match.memories.get(player.colour) or rules.memory_type()
    return rules.bot(sights.view(room, player.colour), memory, player.level, unlogged_chance)


def memories(
    room: Room, state: Any, events: Sequence[Any], unlogged_chance: Chance
) -> dict[Colour, Any]:
    """What each bot remembers after a move, of which it has seen only what its seat may see."""
    rules, before = room.rules, room.match.memories if room.match else {}
    return {
        player.colour: rules.remember(
            before.get(player.colour) or rules.memory_type(),
            player.level,
            rules.view(state, player.colour),
            rules.witnessed(events, player.colour),
            unlogged_chance,
        )
        for player in room.players
        if player.level and player.seated
    }
