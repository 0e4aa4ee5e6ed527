"""A house at any point of its two seasons, and the moment before a win together."""

import json
from typing import Any

from msgspec.structs import replace

from app.games.ponozkozrouti.campaign.progress import STICKERS
from app.games.ponozkozrouti.state import Hunt, Team
from harness.house import about_to_win, house_after

A_SEASON = 12
"""Wins."""


def house_with(wins: int, *, players: int = 2, king_tries: int = 0) -> dict[str, Any]:
    """A house file's contents. The thirteenth win is of the second season, and the twenty-fifth
    is over the King. Every third one was won together."""
    file = house_after(wins, players)
    file["chronicle"] = [
        game | {"winner": ("red", "blue")[number % 2]}
        for number, game in enumerate(file["chronicle"])
    ]
    places = range(2 * min(wins, 2 * A_SEASON))
    file["campaign"] |= {
        "doors": len(places) // 6,
        "seasons_began": [A_SEASON] if wins > A_SEASON else [],
        "designs": [STICKERS[place * 5 % len(STICKERS)] for place in places],
        "family": [place for place in places if place // 2 % 3 == 2],
        "losses": king_tries,
        "king_tries": king_tries,
        "king_beaten": 2 * A_SEASON + 1 if wins > 2 * A_SEASON else 0,
    }
    return file


def file_with(wins: int, **more: int) -> bytes:
    return json.dumps(house_with(wins, **more)).encode()


def about_to_win_together(*, players: int = 2, king: bool = False) -> Hunt:
    """By `LAST_TAP`."""
    return replace(about_to_win(players=players), team=Team("easy", goal=3, limit=20, king=king))
