"""Where in a chronicle its campaigns' great moments belong."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from app.games.registry import FIRST_IN_A_HOUSE, GAMES
from app.houses.house import Entry
from app.rooms.room import Room


def milestones(room: Room, chronicle: Sequence[Entry]) -> dict[int, Sequence[Any]]:
    """By the number of the game that they followed. The chronicle must start at its first."""
    stories = {
        game: legacy.milestones(campaign)
        for game, campaign in room.campaigns.items()
        if (legacy := GAMES[game].legacy) and legacy.milestones
    }
    wins, placed = Counter[str](), {}
    for entry in chronicle:
        game = entry.game or FIRST_IN_A_HOUSE
        if entry.winner and game in stories:
            wins[game] += 1
            if told := stories[game].get(wins[game]):
                placed[entry.number] = told
    return placed
