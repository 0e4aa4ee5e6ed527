"""A campaign as everybody may see it."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.games.ponozkozrouti.campaign import house_rules, progress
from app.games.ponozkozrouti.campaign.progress import STICKERS_FOR_A_DOOR, Campaign, Season
from app.games.ponozkozrouti.state import Rule
from app.games.protocol import Colour


class CampaignView(Struct, frozen=True):
    """Of one season."""

    stickers: int
    trail: tuple[Colour, ...]
    """The stickers that are on the trail, by who earned them."""
    to_stick: int
    opened: tuple[Rule, ...]
    """The rules behind the open doors. A shut room has no name."""
    just_opened: Rule | None
    """The room that the last win opened."""
    finale: bool
    """The last win completed the season, and the finale has begun."""
    complete: bool
    season: int = 1
    earlier: tuple["CampaignView", ...] = ()
    """The finished seasons."""
    designs: tuple[str, ...] = ()
    """For each sticker of `trail`."""
    family: tuple[bool, ...] = ()
    """For each sticker of `trail`, and then each to stick: whether it was won together."""
    offered: tuple[str, ...] = ()
    """The designs that the next sticker may have."""
    earner: Colour | None = None
    """Whose it is."""
    next_season: bool = False
    """The host may begin it."""
    king: bool = False
    """All the doors are open, and he has not been beaten."""
    king_tries: int = 0
    crowned: bool = False
    surprise: tuple[Rule, ...] = ()
    """The two rooms of the next game, unless the surprise is switched off."""

    @property
    def rooms(self) -> tuple[Rule, ...]:
        """The open ones of all seasons."""
        return tuple(rule for season in (*self.earlier, self) for rule in season.opened)

    @property
    def earned(self) -> int:
        """The stickers of all seasons, as the chronicle counts them."""
        return sum(season.stickers for season in (*self.earlier, self))


def view(campaign: Campaign) -> CampaignView:
    *earlier, season = progress.seasons(campaign)
    seen = _as_it_stands(campaign, season)
    at_a_door = seen.opened and season.stickers == len(seen.opened) * STICKERS_FOR_A_DOOR
    at_the_end = (
        campaign.wins == campaign.king_beaten if season.is_last else seen.stickers == season.places
    )
    return replace(
        seen,
        to_stick=len(campaign.trail) - campaign.stuck,
        just_opened=seen.opened[-1] if at_a_door else None,
        finale=campaign.celebrated and at_the_end,
        complete=campaign.celebrated,
        earlier=tuple(_as_it_stands(campaign, each) for each in earlier),
        offered=progress.offered(campaign),
        earner=next(iter(campaign.trail[campaign.stuck :]), None),
        next_season=progress.next_season(campaign) is not None,
        king=campaign.king_waits,
        king_tries=campaign.king_tries,
        crowned=campaign.crowned,
        surprise=house_rules.surprise(campaign),
    )


def marks(campaign: Campaign) -> Mapping[str, int]:
    season = len(campaign.seasons_began) + 1
    return {"stickers": campaign.stickers, "doors": campaign.doors, "season": season}


def _as_it_stands(campaign: Campaign, season: Season) -> CampaignView:
    """The view of one season without any ceremony, which is how a finished one is shown."""
    first, stuck = season.first_place, min(campaign.stuck, season.reached)
    return CampaignView(
        stickers=season.stickers,
        trail=campaign.trail[first:stuck],
        to_stick=0,
        opened=season.rooms[: campaign.doors - season.earlier_doors],
        just_opened=None,
        finale=False,
        complete=True,
        season=season.number,
        designs=campaign.designs_up_to(stuck)[first:],
        family=tuple(place in campaign.family for place in range(first, season.reached)),
    )
