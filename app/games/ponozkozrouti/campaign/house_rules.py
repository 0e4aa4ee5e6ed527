"""Which rooms' rules a house offers, and which of them a game is played with."""

from collections.abc import Mapping
from typing import get_args

from app.games.ponozkozrouti.campaign.progress import ALL_ROOMS, ROOMS, Campaign, opened
from app.games.ponozkozrouti.state import Rule
from app.games.protocol import Option

_ON, _OFF = ("on", "off"), ("off", "on")
_NEWEST = 2


def options(campaign: Campaign) -> tuple[Option, ...]:
    usual = _usual(campaign)
    rooms = tuple(Option(rule, _ON if rule in usual else _OFF) for rule in opened(campaign))
    if campaign.king_waits:
        return (Option("king", _ON), *rooms)
    return (Option("surprise", _ON), *rooms) if campaign.crowned else rooms


def rules_in_force(campaign: Campaign | None, chosen: Mapping[str, str]) -> tuple[Rule, ...]:
    """All that are switched on, the box's variants too, and those of the surprise."""
    mixed = surprise(campaign) if campaign and chosen.get("surprise") == "on" else ()
    return tuple(rule for rule in get_args(Rule) if chosen.get(rule) == "on" or rule in mixed)


def king_comes(campaign: Campaign | None, chosen: Mapping[str, str]) -> bool:
    return campaign is not None and campaign.king_waits and chosen.get("king") == "on"


def surprise(campaign: Campaign) -> tuple[Rule, ...]:
    """The next game's two rooms. They meet as teams do in a league: every pair has its turn
    before any comes again, and no room plays twice running."""
    if not campaign.crowned:
        return ()
    last = len(ALL_ROOMS) - 1
    week, match = divmod(campaign.wins + campaign.losses, len(ALL_ROOMS) // 2)
    pair = (week + match) % last, (week - match) % last if match else last
    return tuple(ALL_ROOMS[door] for door in sorted(pair))


def _usual(campaign: Campaign) -> tuple[Rule, ...]:
    """Eight rules at once would bury a child, so from the fifth door the older ones rest."""
    if campaign.crowned:
        return ()
    return opened(campaign)[-_NEWEST:] if campaign.doors > len(ROOMS) else opened(campaign)
