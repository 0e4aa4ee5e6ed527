"""The swamp beside a family's house. Every finished race brings a creature, whoever has won it."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import Colour, Legacy, Option, UnknownFieldError, insist
from app.games.raz_dva.board import Swamp
from app.games.raz_dva.state import Race

KINDS = (
    "duck", "fish", "dragonfly", "hedgehog", "otter", "stork",
    "crayfish", "owl", "beaver", "butterfly", "snake", "goblin",
)  # fmt: skip
"""In the order in which they come. Once all are there, they take turns to have a baby."""
KEEPERS: Mapping[Swamp, str] = {"autumn": "hedgehog", "night": "owl"}
"""The swamps that a house opens, each as its keeper moves in."""


class Wildlife(Struct, frozen=True, omit_defaults=True):
    creatures: int = 0
    lured: int = 0
    """Those of them that came to a full jar of fireflies."""
    just_lured: int = 0
    """The same, as the latest race ended."""
    raced: tuple[Swamp, ...] = ("box",)
    """The swamps that the family knows, the one of its latest race last."""


class WildlifeView(Struct, frozen=True):
    creatures: int
    settled: tuple[str, ...]
    new_swamp: Swamp | None
    """The one that opened as the last race ended."""
    parents: tuple[str, ...]
    """The kinds that have a baby, or several."""
    newest: str | None
    """The kind that the last race brought."""
    awaited: str | None
    """The next kind to move in."""
    lured: tuple[str, ...]
    """The kinds that came to the fireflies, just before the newest."""


def opened(wildlife: Wildlife | None) -> tuple[Swamp, ...]:
    settled = KINDS[: wildlife.creatures] if wildlife else ()
    return tuple(swamp for swamp, keeper in KEEPERS.items() if keeper in settled)


def swamp_option(wildlife: Wildlife | None) -> Option:
    more = opened(wildlife)
    return Option("swamp", ("turns", "box", *more) if more else ("box",))


def swamp_for(chosen: str, wildlife: Wildlife) -> Swamp:
    """With `turns`, a swamp that the family has not seen, or the one it saw longest ago."""
    if chosen != "turns":
        return cast(Swamp, chosen)
    unseen = (swamp for swamp in opened(wildlife) if swamp not in wildlife.raced)
    return next(unseen, wildlife.raced[0])


def after(wildlife: Wildlife, race: Race) -> Wildlife:
    raced = (*(swamp for swamp in wildlife.raced if swamp != race.swamp), race.swamp)
    return replace(wildlife, creatures=wildlife.creatures + 1, raced=raced)


def view(wildlife: Wildlife) -> WildlifeView:
    count = wildlife.creatures
    lured = range(count - wildlife.just_lured, count)
    before = opened(Wildlife(max(count - 1 - wildlife.just_lured, 0)))
    return WildlifeView(
        creatures=count,
        settled=KINDS[:count],
        new_swamp=next((swamp for swamp in opened(wildlife) if swamp not in before), None),
        parents=KINDS[: max(count - len(KINDS), 0)],
        newest=KINDS[(count - 1) % len(KINDS)] if count else None,
        awaited=KINDS[count] if count < len(KINDS) else None,
        lured=tuple(KINDS[(before - 1) % len(KINDS)] for before in lured[-len(KINDS) :]),
    )


def marks(wildlife: Wildlife) -> dict[str, int]:
    return {"creatures": wildlife.creatures}


def export(wildlife: Wildlife) -> dict[str, Any]:
    lured = {"lured": wildlife.lured} if wildlife.lured else {}
    raced = {"raced": list(wildlife.raced)} if wildlife.raced[1:] else {}
    return {**marks(wildlife), **lured, **raced}


def restore(exported: Any, winners: Sequence[Colour]) -> Wildlife:
    insist(isinstance(exported, dict), "campaigns")
    if unknown := exported.keys() - {"creatures", "lured", "raced"}:
        raise UnknownFieldError(min(unknown))
    creatures, lured = exported.get("creatures"), exported.get("lured", 0)
    insist(type(lured) is int and 0 <= lured < 2**30, "lured")
    insist(type(creatures) is int and creatures == len(winners) + lured, "creatures")
    wildlife, raced = Wildlife(creatures, lured), exported.get("raced", ["box"])
    known = ("box", *opened(wildlife))
    insist(type(raced) is list and all(swamp in known for swamp in raced), "raced")
    insist("box" in raced and len(set(raced)) == len(raced), "raced")
    return replace(wildlife, raced=tuple(raced))


LEGACY: Legacy[Race, Wildlife] = Legacy(
    campaign_type=Wildlife,
    after=after,
    rite=lambda _wildlife: None,
    perform=lambda wildlife: wildlife,
    view=view,
    marks=marks,
    unsealed=opened,
    export=export,
    restore=restore,
)
