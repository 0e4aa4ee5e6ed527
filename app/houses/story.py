"""Where in a chronicle its campaigns' great moments belong."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from app.houses.house import Entry
from app.rooms.room import Room


def milestones(room: Room, chronicle: Sequence[Entry]) -> dict[int, Sequence[Any]]:
    """Maps a game's number to the milestones after it. `chronicle` must start at game 1."""
    stories = {
        game.id: legacy.milestones(campaign)
        for game, legacy, campaign in room.campaigns
        if legacy.milestones
    }
    wins, placed = Counter[str](), {}
    for entry in chronicle:
        if entry.winners and entry.game in stories:
            wins[entry.game] += 1
            if told := stories[entry.game].get(wins[entry.game]):
                placed[entry.number] = told
    return placed
