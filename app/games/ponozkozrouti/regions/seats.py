"""What lies before each player, and what a team has between them."""

from app.games.ponozkozrouti.floor import Furniture
from app.games.ponozkozrouti.socks import Pair, Sock
from app.games.ponozkozrouti.state import Team
from app.games.ponozkozrouti.view import HuntView
from app.games.protocol import Colour
from app.games.regions import Region, Seen

_CARRIED = frozenset({"smelly", "cookies", "torch"})


class Worn(Region, frozen=True):
    macro = "seat.worn"
    pairs: tuple[Pair, ...]
    leads: bool


class AtHand(Region, frozen=True):
    macro = "seat.at_hand"
    socks: tuple[Sock, ...]
    tokens: tuple[Furniture, ...]


class Kit(Region, frozen=True):
    macro = "seat.kit"
    safe: bool
    smelly: bool
    cookies: int
    charges: int


def seat(play: Seen[HuntView], colour: Colour) -> list[Region]:
    view, elf = play.view, play.view.elves.get(colour)
    if elf is None:
        return []
    regions: list[Region] = [] if view.team else [Worn(elf.pairs, colour in view.leaders)]
    regions.append(AtHand(elf.odd + elf.drawn, elf.tokens))
    if colour in view.safe or not _CARRIED.isdisjoint(view.rules):
        regions.append(Kit(colour in view.safe, view.smelly == colour, elf.cookies, elf.charges))
    return regions


class Lanes(Region, frozen=True):
    macro = "together.lanes"
    team: Team
    worn: tuple[tuple[Colour, Pair], ...]
    pairs: int
    hoard: int
    """Neither count goes past the end of its lane."""


def score(play: Seen[HuntView]) -> list[Region]:
    view, team = play.view, play.view.team
    if team is None:
        return []
    worn = tuple((colour, pair) for colour, elf in view.elves.items() for pair in elf.pairs)
    return [Lanes(team, worn, min(view.pairs, team.goal), min(view.hoard, team.limit))]
