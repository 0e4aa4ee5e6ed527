"""How far a house has come, and what a game, a rite and a new season add to that."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.games.ponozkozrouti.state import Hunt, Rule
from app.games.protocol import Colour

ROOMS: tuple[Rule, ...] = ("rainbow", "smelly", "cookies", "torch")
"""The rule behind each door of the first season."""
SEASONS: tuple[tuple[Rule, ...], ...] = (ROOMS, ("washer", "boomerang", "tunnels", "line"))
"""Each season's rooms."""
ALL_ROOMS = tuple(rule for rooms in SEASONS for rule in rooms)
STICKERS_FOR_A_WIN = 2
STICKERS_FOR_A_DOOR = 6
TRAIL = len(ROOMS) * STICKERS_FOR_A_DOOR
"""Of the first season."""
STICKERS = (
    "sock", "star", "heart", "sun", "moon", "flower",
    "butterfly", "fish", "cat", "rocket", "apple", "snail",
)  # fmt: skip
_OFFERED = 3
_STRIDE = 5
"""From one offer to the next. It passes every design, and no two offers in a row share one."""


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
    designs: tuple[str, ...] = ()
    """Of the trail's stickers. Where it ends early, the rest are socks."""
    family: tuple[int, ...] = ()
    """The places of the trail, from 0, whose stickers were won together."""
    losses: int = 0
    """The games that the monsters won."""
    king_tries: int = 0
    """Of those, the ones that the King won before he was beaten."""
    king_beaten: int = 0
    """Which of the house's wins that was."""

    @property
    def wins(self) -> int:
        return self.stickers // STICKERS_FOR_A_WIN

    @property
    def all_open(self) -> bool:
        return self.doors == len(ALL_ROOMS)

    @property
    def king_waits(self) -> bool:
        return self.all_open and not self.king_beaten

    @property
    def crowned(self) -> bool:
        return self.all_open and self.celebrated

    def designs_up_to(self, place: int) -> tuple[str, ...]:
        return (self.designs + STICKERS[:1] * place)[:place]


class Season(Struct, frozen=True):
    number: int
    rooms: tuple[Rule, ...]
    earlier_doors: int
    earlier_wins: int
    stickers: int
    """Earned while it lasted."""

    @property
    def is_last(self) -> bool:
        return self.number == len(SEASONS)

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


def seasons(campaign: Campaign) -> list[Season]:
    """Those that have begun. The last is the present one."""
    began, ended = (0, *campaign.seasons_began), (*campaign.seasons_began, campaign.wins)
    return [
        Season(
            number=earlier + 1,
            rooms=SEASONS[earlier],
            earlier_doors=sum(map(len, SEASONS[:earlier])),
            earlier_wins=first,
            stickers=(last - first) * STICKERS_FOR_A_WIN,
        )
        for earlier, (first, last) in enumerate(zip(began, ended, strict=True))
    ]


def opened(campaign: Campaign) -> tuple[Rule, ...]:
    return ALL_ROOMS[: campaign.doors]


def unsealed(campaign: Campaign) -> tuple[str, ...]:
    return (*opened(campaign), "king") if campaign.all_open else opened(campaign)


def after(campaign: Campaign, hunt: Hunt) -> Campaign:
    campaign = replace(campaign, starter=hunt.starter)
    # A game that was set aside may end after another one has beaten him.
    king = hunt.team is not None and hunt.team.king and campaign.king_waits
    if not hunt.winners:
        return replace(campaign, losses=campaign.losses + 1, king_tries=campaign.king_tries + king)
    won = won_by(campaign, hunt.winners[0])
    if hunt.team:
        won = replace(won, family=(*won.family, *range(len(campaign.trail), len(won.trail))))
    return replace(won, king_beaten=won.wins) if king else won


def won_by(campaign: Campaign, winner: Colour) -> Campaign:
    campaign = replace(campaign, stickers=campaign.stickers + STICKERS_FOR_A_WIN)
    trail = campaign.trail + (winner,) * STICKERS_FOR_A_WIN
    return replace(campaign, trail=trail[: seasons(campaign)[-1].reached])


def wins_on_the_trail(campaign: Campaign) -> list[int]:
    """Which of the house's wins, from 1, have their stickers on the trail, in its order."""
    return [
        season.earlier_wins + win + 1
        for season in seasons(campaign)
        for win in range((season.reached - season.first_place) // STICKERS_FOR_A_WIN)
    ]


def painted(campaign: Campaign, colours: Mapping[int, Colour]) -> Campaign:
    """The campaign with the stickers of those wins in new colours."""
    wins = wins_on_the_trail(campaign)
    trail = tuple(
        colours.get(wins[place // STICKERS_FOR_A_WIN], colour)
        for place, colour in enumerate(campaign.trail)
    )
    return replace(campaign, trail=trail)


def rite(campaign: Campaign) -> str | None:
    season = seasons(campaign)[-1]
    if campaign.stuck < season.reached:
        return "stick"
    if campaign.doors < campaign.stuck // STICKERS_FOR_A_DOOR:
        return "door"
    if campaign.celebrated or campaign.doors < season.earlier_doors + len(season.rooms):
        return None
    if season.is_last:
        return "crown" if campaign.king_beaten else None
    return "finale"


def is_shared(campaign: Campaign) -> bool:
    """The winner sticks the first sticker alone. The last one and the door are everybody's."""
    return rite(campaign) == "door" or len(campaign.trail) - campaign.stuck == 1


def perform(campaign: Campaign) -> Campaign:
    match rite(campaign):
        case "stick":
            return _stick(campaign, offered(campaign)[0])
        case "door":
            return replace(campaign, doors=campaign.doors + 1)
        case _:
            return replace(campaign, celebrated=True)


def offered(campaign: Campaign) -> tuple[str, ...]:
    """The designs that the next sticker may have."""
    if rite(campaign) != "stick":
        return ()
    return tuple(STICKERS[(campaign.stuck * _STRIDE + n) % len(STICKERS)] for n in range(_OFFERED))


def choices(campaign: Campaign) -> Mapping[str, Campaign]:
    return {f"stick:{design}": _stick(campaign, design) for design in offered(campaign)}


def next_season(campaign: Campaign) -> Campaign | None:
    """The campaign with its next season begun, if a finale is over. The new trail is empty."""
    if not campaign.celebrated or seasons(campaign)[-1].is_last:
        return None
    began = (*campaign.seasons_began, campaign.wins)
    return replace(campaign, celebrated=False, seasons_began=began)


def _stick(campaign: Campaign, design: str) -> Campaign:
    designs = (*campaign.designs_up_to(campaign.stuck), design)
    return replace(campaign, stuck=campaign.stuck + 1, designs=designs)
