"""How long a bot takes to choose."""

import random
import time

from app.games.chance import Chance
from app.games.protocol import COLOURS, LEVELS, AnyGame, Level
from app.rooms import bots, play
from app.rooms.changes import Tap
from app.rooms.people import Host
from app.rooms.room import Room
from benchmarks.measure import Figures


def thinking(game: AnyGame, games: int) -> Figures:
    return {f"{level}: ms/choice": _mean_ms(game, level, games) for level in LEVELS}


def _mean_ms(game: AnyGame, level: Level, games: int) -> float:
    """Four bots of one level. Building the view that a bot chooses from is counted in."""
    chance = Chance(random.Random(1).randrange)
    tap, spent, choices = Tap("host", {"host"}, chance, chance, 0), 0.0, 0
    for _ in range(games):
        room = Room(game.id, (Host("host"),))
        for colour in COLOURS:
            room = bots.seat_one(room, colour, level)
        room = play.start(room, tap).room
        while player := bots.to_move(room):
            began = time.perf_counter()
            bots.choose(room, player, chance)
            spent, choices = spent + time.perf_counter() - began, choices + 1
            room = play.bot_move(room, tap, room.version).room
    return 1000 * spent / choices
