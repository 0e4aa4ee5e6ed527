"""Houses at any point of their campaign, and a player who knows every tile."""

import random
from typing import Any

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.memory import Memory
from app.games.ponozkozrouti.state import Hunt
from harness.arrange import arrange
from harness.device import Device
from harness.hunt import TWO_PAIRS, hunt

NAMES = ("Máma", "Pepa", "Žofie", "Děda")
LAST_TAP = "take:dots"


def house_after(games: int, players: int = 2, seasons: int = 1) -> dict[str, Any]:
    """A house file's contents. Pepa has won every game, and a second season has begun after the
    twelfth if `seasons` is 2. The King is beaten in the twenty-fifth."""
    colours = ("red", "blue", "green", "yellow")
    game = {
        "at": "2025-03-01T18:00:00Z",
        "winner": "blue",
        "players": {"red": [1, "Máma"], "blue": [2, "Pepa"]},
    }
    return {
        "format": 2,
        "game": GAME.id,
        "name": "U Nováků",
        "elves": [
            {"id": i + 1, "name": NAMES[i], "colour": colours[i], "little": False, "options": {}}
            for i in range(players)
        ],
        "options": {},
        "campaign": {
            "stickers": 2 * games,
            "doors": min(games // 3, 4 * seasons),
            "last_starter": "blue" if games else None,
            **({"seasons_began": [12]} if seasons == 2 else {}),
            **({"king_beaten": 25} if seasons == 2 and games >= 25 else {}),
        },
        "chronicle": [game] * games,
    }


def about_to_win(*rules: str, players: int = 2) -> Hunt:
    """Red has started, and wins by `LAST_TAP`."""
    moment = hunt(*rules, players=players, red="b1").hoard(violet=("dots",))
    moment = moment.give("red", pairs=TWO_PAIRS, odd=("dots",)).do("move:b1")
    return replace(moment.state, starter="red")


def win(host: Device, players: int = 2) -> None:
    """From the lobby to the end of a game, which the host wins as red."""
    arrange(host.do("start"), about_to_win(players=players))
    host.do(LAST_TAP)


def best_action(state: Hunt) -> str:
    view = GAME.view(state, state.turn)
    return GAME.bot(view, Memory(state.tiles), "hard", Chance(random.randrange))
