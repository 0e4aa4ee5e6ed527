"""The legacy campaign: a trail of stickers through a house, past four doors."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.games.ponozkozrouti.state import Hunt, Rule
from app.games.protocol import COLOURS, Colour, Option, UnknownFieldError, insist

ROOMS: tuple[Rule, ...] = ("rainbow", "smelly", "cookies", "torch")
"""The rule behind each door."""
STICKERS_FOR_A_WIN = 2
STICKERS_FOR_A_DOOR = 6
TRAIL = len(ROOMS) * STICKERS_FOR_A_DOOR


class Campaign(Struct, frozen=True, omit_defaults=True):
    stickers: int = 0
    """Earned. A game earns its stickers in the write that finishes it."""
    stuck: int = 0
    """Of those, how many the winners have put on the trail."""
    trail: tuple[Colour, ...] = ()
    """Who earned each of the trail's stickers."""
    doors: int = 0
    celebrated: bool = False
    starter: Colour | None = None
    """Of the last finished game."""


class CampaignView(Struct, frozen=True):
    stickers: int
    trail: tuple[Colour, ...]
    """The stickers that are on the trail, by who earned them."""
    to_stick: int
    opened: tuple[Rule, ...]
    """The rules behind the open doors. A shut room has no name."""
    just_opened: Rule | None
    """The room that the last game opened."""
    finale: bool
    """The last game completed the house, and the finale has begun."""
    complete: bool


def after(campaign: Campaign, hunt: Hunt) -> Campaign:
    return replace(_won_by(campaign, hunt.turn), starter=hunt.starter)


def rite(campaign: Campaign) -> str | None:
    if campaign.stuck < min(campaign.stickers, TRAIL):
        return "stick"
    if campaign.doors < campaign.stuck // STICKERS_FOR_A_DOOR:
        return "door"
    return "finale" if campaign.doors == len(ROOMS) and not campaign.celebrated else None


def perform(campaign: Campaign) -> Campaign:
    match rite(campaign):
        case "stick":
            return replace(campaign, stuck=campaign.stuck + 1)
        case "door":
            return replace(campaign, doors=campaign.doors + 1)
        case _:
            return replace(campaign, celebrated=True)


def opened(campaign: Campaign) -> tuple[Rule, ...]:
    return ROOMS[: campaign.doors]


def options(campaign: Campaign) -> tuple[Option, ...]:
    return tuple(Option(rule, ("on", "off")) for rule in opened(campaign))


def view(campaign: Campaign) -> CampaignView:
    at_a_door = campaign.doors and campaign.stickers == campaign.doors * STICKERS_FOR_A_DOOR
    return CampaignView(
        stickers=campaign.stickers,
        trail=campaign.trail[: campaign.stuck],
        to_stick=len(campaign.trail) - campaign.stuck,
        opened=opened(campaign),
        just_opened=ROOMS[campaign.doors - 1] if at_a_door else None,
        finale=campaign.celebrated and campaign.stickers == TRAIL,
        complete=campaign.celebrated,
    )


def marks(campaign: Campaign) -> Mapping[str, int]:
    return {"stickers": campaign.stickers, "doors": campaign.doors}


def export(campaign: Campaign) -> Any:
    return {
        "stickers": campaign.stickers,
        "doors": campaign.doors,
        "last_starter": campaign.starter,
    }


def restore(exported: Any, winners: Sequence[Colour]) -> Campaign:
    """The file may have been made while the last game's door was still shut."""
    insist(isinstance(exported, dict), "campaign")
    if unknown := exported.keys() - export(Campaign()).keys():
        raise UnknownFieldError(min(unknown))
    stickers, doors = exported.get("stickers"), exported.get("doors")
    campaign = Campaign(starter=exported.get("last_starter"))
    for winner in winners:
        campaign = _won_by(campaign, winner)
    due = len(campaign.trail) // STICKERS_FOR_A_DOOR
    was_due = due - 1 if due and campaign.stickers == due * STICKERS_FOR_A_DOOR else due
    insist(type(stickers) is int and stickers == campaign.stickers, "stickers")
    insist(type(doors) is int and doors in (was_due, due), "doors")
    insist(campaign.starter in (COLOURS if winners else (None,)), "last_starter")
    return replace(campaign, stuck=len(campaign.trail), doors=doors)


def _won_by(campaign: Campaign, winner: Colour) -> Campaign:
    return replace(
        campaign,
        stickers=campaign.stickers + STICKERS_FOR_A_WIN,
        trail=(campaign.trail + (winner,) * STICKERS_FOR_A_WIN)[:TRAIL],
    )
