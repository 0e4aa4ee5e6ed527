"""The legacy campaign: a trail of stickers through a house, past four doors in each season."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.games.ponozkozrouti.state import Hunt, Rule
from app.games.protocol import COLOURS, Colour, Option, UnknownFieldError, insist

ROOMS: tuple[Rule, ...] = ("rainbow", "smelly", "cookies", "torch")
"""The rule behind each door of the first season."""
SEASONS: tuple[tuple[Rule, ...], ...] = (ROOMS,)
"""Each season's rooms."""
STICKERS_FOR_A_WIN = 2
STICKERS_FOR_A_DOOR = 6
TRAIL = len(ROOMS) * STICKERS_FOR_A_DOOR
"""Of the first season."""


class Campaign(Struct, frozen=True, omit_defaults=True):
    """Its stickers, trail and doors run on through all the seasons."""

    stickers: int = 0
    """Earned. A game earns its stickers in the write that finishes it."""
    stuck: int = 0
    """Of those, how many the winners have put on the trail."""
    trail: tuple[Colour, ...] = ()
    """Who earned each of the trail's stickers. One earned past a season's end has no place."""
    doors: int = 0
    celebrated: bool = False
    """The present season's finale."""
    starter: Colour | None = None
    """Of the last finished game."""
    seasons_began: tuple[int, ...] = ()
    """For each season after the first, how many games had been won before it."""


class _Season(Struct, frozen=True):
    """The present one."""

    rooms: tuple[Rule, ...]
    stickers: int
    """Earned since it began."""
    earlier_doors: int

    @property
    def places(self) -> int:
        return len(self.rooms) * STICKERS_FOR_A_DOOR

    @property
    def first_place(self) -> int:
        return self.earlier_doors * STICKERS_FOR_A_DOOR

    @property
    def reached(self) -> int:
        """How far along the whole trail the earned stickers go."""
        return self.first_place + min(self.stickers, self.places)


class CampaignView(Struct, frozen=True):
    """Of the present season."""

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
    season = _season(campaign)
    if campaign.stuck < season.reached:
        return "stick"
    if campaign.doors < campaign.stuck // STICKERS_FOR_A_DOOR:
        return "door"
    all_open = campaign.doors == season.earlier_doors + len(season.rooms)
    return "finale" if all_open and not campaign.celebrated else None


def perform(campaign: Campaign) -> Campaign:
    match rite(campaign):
        case "stick":
            return replace(campaign, stuck=campaign.stuck + 1)
        case "door":
            return replace(campaign, doors=campaign.doors + 1)
        case _:
            return replace(campaign, celebrated=True)


def next_season(campaign: Campaign) -> Campaign:
    """Only after a finale. Its trail starts empty, however many games were played since."""
    insist(campaign.celebrated and len(campaign.seasons_began) + 1 < len(SEASONS), "seasons_began")
    began = (*campaign.seasons_began, campaign.stickers // STICKERS_FOR_A_WIN)
    return replace(campaign, celebrated=False, seasons_began=began)


def opened(campaign: Campaign) -> tuple[Rule, ...]:
    return tuple(rule for rooms in SEASONS for rule in rooms)[: campaign.doors]


def options(campaign: Campaign) -> tuple[Option, ...]:
    return tuple(Option(rule, ("on", "off")) for rule in opened(campaign))


def view(campaign: Campaign) -> CampaignView:
    season = _season(campaign)
    rooms = opened(campaign)[season.earlier_doors :]
    at_a_door = rooms and season.stickers == len(rooms) * STICKERS_FOR_A_DOOR
    return CampaignView(
        stickers=season.stickers,
        trail=campaign.trail[season.first_place : campaign.stuck],
        to_stick=len(campaign.trail) - campaign.stuck,
        opened=rooms,
        just_opened=rooms[-1] if at_a_door else None,
        finale=campaign.celebrated and season.stickers == season.places,
        complete=campaign.celebrated,
    )


def marks(campaign: Campaign) -> Mapping[str, int]:
    return {"stickers": campaign.stickers, "doors": campaign.doors}


def export(campaign: Campaign) -> Any:
    return {
        "stickers": campaign.stickers,
        "doors": campaign.doors,
        "last_starter": campaign.starter,
        **({"seasons_began": list(campaign.seasons_began)} if campaign.seasons_began else {}),
    }


def restore(exported: Any, winners: Sequence[Colour]) -> Campaign:
    """The file may have been made while the last game's door was still shut."""
    insist(isinstance(exported, dict), "campaign")
    if unknown := exported.keys() - {*export(Campaign()), "seasons_began"}:
        raise UnknownFieldError(min(unknown))
    stickers, doors = exported.get("stickers"), exported.get("doors")
    campaign = _replayed(winners, exported.get("seasons_began", []))
    campaign = replace(campaign, starter=exported.get("last_starter"))
    season, due = _season(campaign), len(campaign.trail) // STICKERS_FOR_A_DOOR
    at_a_door = 0 < season.stickers <= season.places and not season.stickers % STICKERS_FOR_A_DOOR
    was_due = due - 1 if at_a_door else due
    insist(type(stickers) is int and stickers == campaign.stickers, "stickers")
    insist(type(doors) is int and doors in (was_due, due), "doors")
    insist(campaign.starter in (COLOURS if winners else (None,)), "last_starter")
    return replace(campaign, stuck=len(campaign.trail), doors=doors)


def _replayed(winners: Sequence[Colour], seasons_began: Any) -> Campaign:
    insist(isinstance(seasons_began, list), "seasons_began")
    campaign, played = Campaign(), 0
    for began in seasons_began:
        insist(type(began) is int and played < began <= len(winners), "seasons_began")
        campaign, played = reduce(_won_by, winners[played:began], campaign), began
        while rite(campaign):
            campaign = perform(campaign)
        campaign = next_season(campaign)
    return reduce(_won_by, winners[played:], campaign)


def _season(campaign: Campaign) -> _Season:
    earlier = len(campaign.seasons_began)
    won_before = campaign.seasons_began[-1] if earlier else 0
    return _Season(
        rooms=SEASONS[earlier],
        stickers=campaign.stickers - won_before * STICKERS_FOR_A_WIN,
        earlier_doors=sum(len(rooms) for rooms in SEASONS[:earlier]),
    )


def _won_by(campaign: Campaign, winner: Colour) -> Campaign:
    campaign = replace(campaign, stickers=campaign.stickers + STICKERS_FOR_A_WIN)
    trail = campaign.trail + (winner,) * STICKERS_FOR_A_WIN
    return replace(campaign, trail=trail[: _season(campaign).reached])
