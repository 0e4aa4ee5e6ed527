"""The campaign's great moments, for the chronicle."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from app.games.ponozkozrouti.campaign.progress import (
    STICKERS_FOR_A_DOOR,
    STICKERS_FOR_A_WIN,
    Campaign,
    seasons,
)
from app.games.ponozkozrouti.state import Rule


class Milestone(Struct, frozen=True):
    what: Literal["season", "door", "finale", "king", "crown"]
    room: Rule | None = None
    """Behind that door."""
    tries: int = 0
    """How many games the crown took."""


def milestones(campaign: Campaign) -> Mapping[int, Sequence[Milestone]]:
    """Those that have happened, by the number of the win that they followed."""
    told = defaultdict[int, list[Milestone]](list)
    *earlier, present = seasons(campaign)
    for season in (*earlier, present):
        win = season.earlier_wins
        if season.number > 1:
            told[win].append(Milestone("season"))
        for room in season.rooms[: campaign.doors - season.earlier_doors]:
            win += STICKERS_FOR_A_DOOR // STICKERS_FOR_A_WIN
            told[win].append(Milestone("door", room))
        if season.is_last and campaign.all_open:
            told[win].append(Milestone("king"))
        elif season in earlier or campaign.celebrated:
            told[win].append(Milestone("finale"))
    if campaign.crowned:
        told[campaign.king_beaten].append(Milestone("crown", tries=campaign.king_tries + 1))
    return dict(told)
