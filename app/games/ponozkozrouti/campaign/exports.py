"""A campaign in a house's file. The chronicle's winners say what it can have come to."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from app.games.ponozkozrouti.campaign import progress
from app.games.ponozkozrouti.campaign.progress import (
    STICKERS,
    STICKERS_FOR_A_DOOR,
    STICKERS_FOR_A_WIN,
    Campaign,
)
from app.games.protocol import COLOURS, Colour, UnknownFieldError, insist

_OPTIONAL = ("seasons_began", "designs", "family", "losses", "king_tries", "king_beaten")
"""Left out while empty, so that a file tells of nothing that the house has not met."""
_MOST_LOSSES = 2**30


def export(campaign: Campaign) -> Any:
    stored = msgspec.json.decode(msgspec.json.encode(campaign))
    to_stick = len(campaign.trail) - campaign.stuck
    return {
        "stickers": campaign.stickers,
        "doors": campaign.doors,
        "last_starter": campaign.starter,
        **{field: stored[field] for field in _OPTIONAL if field in stored},
        **({"to_stick": to_stick} if to_stick else {}),
    }


def restore(exported: Any, winners: Sequence[Colour]) -> Campaign:
    """The file may have been made at any step of the last game's ceremony."""
    insist(isinstance(exported, dict), "campaign")
    if unknown := exported.keys() - {*export(Campaign()), *_OPTIONAL, "to_stick"}:
        raise UnknownFieldError(min(unknown))
    stickers, doors = exported.get("stickers"), exported.get("doors")
    campaign = _replayed(winners, _list(exported, "seasons_began", int))
    season, due = progress.seasons(campaign)[-1], len(campaign.trail) // STICKERS_FOR_A_DOOR
    on_the_trail = 0 < season.stickers <= season.places
    at_a_door = on_the_trail and not season.stickers % STICKERS_FOR_A_DOOR
    was_due = due - 1 if at_a_door else due
    insist(type(stickers) is int and stickers == campaign.stickers, "stickers")
    insist(type(doors) is int and doors in (was_due, due), "doors")
    may_wait = on_the_trail and doors == was_due
    stuck = len(campaign.trail) - _count(exported, "to_stick", STICKERS_FOR_A_WIN * may_wait)
    losses, starter = _count(exported, "losses", _MOST_LOSSES), exported.get("last_starter")
    insist(starter in (COLOURS if winners or losses else (None,)), "last_starter")
    campaign = replace(campaign, stuck=stuck, doors=doors, losses=losses, starter=starter)
    return _with_the_king(_with_stickers(campaign, exported), exported)


def _replayed(winners: Sequence[Colour], seasons_began: Sequence[int]) -> Campaign:
    campaign, played = Campaign(), 0
    for began in seasons_began:
        insist(played < began <= len(winners), "seasons_began")
        campaign, played = reduce(progress.won_by, winners[played:began], campaign), began
        while progress.rite(campaign):
            campaign = progress.perform(campaign)
        begun = progress.next_season(campaign)
        if begun is None:
            raise ValueError("seasons_began")
        campaign = begun
    return reduce(progress.won_by, winners[played:], campaign)


def _with_stickers(campaign: Campaign, exported: dict[str, Any]) -> Campaign:
    designs, family = _list(exported, "designs", str), _list(exported, "family", int)
    insist(len(designs) <= campaign.stuck and set(designs) <= set(STICKERS), "designs")
    wins = {place // STICKERS_FOR_A_WIN for place in family}
    places = tuple(p for p in range(len(campaign.trail)) if p // STICKERS_FOR_A_WIN in wins)
    insist(family == places, "family")
    return replace(campaign, designs=designs, family=family)


def _with_the_king(campaign: Campaign, exported: dict[str, Any]) -> Campaign:
    tries = _count(exported, "king_tries", campaign.losses if campaign.all_open else 0)
    beaten = _count(exported, "king_beaten", campaign.wins if campaign.all_open else 0)
    season = progress.seasons(campaign)[-1]
    last_door = season.earlier_wins + season.places // STICKERS_FOR_A_WIN
    insist(not beaten or beaten > last_door, "king_beaten")
    return replace(campaign, king_tries=tries, king_beaten=beaten)


def _list(exported: dict[str, Any], field: str, kind: type) -> tuple[Any, ...]:
    given = exported.get(field, [])
    insist(isinstance(given, list) and all(type(each) is kind for each in given), field)
    return tuple(given)


def _count(exported: dict[str, Any], field: str, most: int) -> int:
    given: int = exported.get(field, 0)
    insist(type(given) is int and 0 <= given <= most, field)
    return given
