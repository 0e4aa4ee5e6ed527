"""The legacy campaign: a trail of stickers through a house, past four doors in each season."""

from app.games.ponozkozrouti.campaign.exports import export, restore
from app.games.ponozkozrouti.campaign.house_rules import king_comes, options, rules_in_force
from app.games.ponozkozrouti.campaign.progress import (
    ALL_ROOMS,
    ROOMS,
    SEASONS,
    STICKERS,
    STICKERS_FOR_A_DOOR,
    STICKERS_FOR_A_WIN,
    TRAIL,
    Campaign,
    after,
    choices,
    next_season,
    opened,
    perform,
    rite,
    unsealed,
)
from app.games.ponozkozrouti.campaign.story import milestones
from app.games.ponozkozrouti.campaign.views import CampaignView, marks, view

__all__ = [
    "ALL_ROOMS",
    "ROOMS",
    "SEASONS",
    "STICKERS",
    "STICKERS_FOR_A_DOOR",
    "STICKERS_FOR_A_WIN",
    "TRAIL",
    "Campaign",
    "CampaignView",
    "after",
    "choices",
    "export",
    "king_comes",
    "marks",
    "milestones",
    "next_season",
    "opened",
    "options",
    "perform",
    "restore",
    "rite",
    "rules_in_force",
    "unsealed",
    "view",
]
