"""The swamp beside a family's house. Every finished race brings a creature, whoever has won it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import Colour, Legacy, UnknownFieldError, insist
from app.games.raz_dva.state import Race

KINDS = (
    "duck", "fish", "dragonfly", "hedgehog", "otter", "stork",
    "crayfish", "owl", "beaver", "butterfly", "snake", "goblin",
)  # fmt: skip
"""In the order in which they come. Once all are there, they take turns to have a baby."""


class Wildlife(Struct, frozen=True, omit_defaults=True):
    creatures: int = 0
    lured: int = 0
    """Those of them that came to a full jar of fireflies."""
    just_lured: int = 0
    """The same, as the latest race ended."""


class WildlifeView(Struct, frozen=True):
    creatures: int
    settled: tuple[str, ...]
    parents: tuple[str, ...]
    """The kinds that have a baby, or several."""
    newest: str | None
    """The kind that the last race brought."""
    awaited: str | None
    """The next kind to move in."""
    lured: tuple[str, ...]
    """The kinds that came to the fireflies, just before the newest."""


def view(wildlife: Wildlife) -> WildlifeView:
    count = wildlife.creatures
    lured = range(count - wildlife.just_lured, count)
    return WildlifeView(
        creatures=count,
        settled=KINDS[:count],
        parents=KINDS[: max(count - len(KINDS), 0)],
        newest=KINDS[(count - 1) % len(KINDS)] if count else None,
        awaited=KINDS[count] if count < len(KINDS) else None,
        lured=tuple(KINDS[(before - 1) % len(KINDS)] for before in lured[-len(KINDS) :]),
    )


def marks(wildlife: Wildlife) -> dict[str, int]:
    return {"creatures": wildlife.creatures}


def export(wildlife: Wildlife) -> dict[str, int]:
    return marks(wildlife) | ({"lured": wildlife.lured} if wildlife.lured else {})


def restore(exported: Any, winners: Sequence[Colour]) -> Wildlife:
    insist(isinstance(exported, dict), "campaigns")
    if unknown := exported.keys() - {"creatures", "lured"}:
        raise UnknownFieldError(min(unknown))
    creatures, lured = exported.get("creatures"), exported.get("lured", 0)
    insist(type(lured) is int and 0 <= lured < 2**30, "lured")
    insist(type(creatures) is int and creatures == len(winners) + lured, "creatures")
    return Wildlife(creatures, lured)


LEGACY: Legacy[Race, Wildlife] = Legacy(
    campaign_type=Wildlife,
    after=lambda wildlife, _race: replace(wildlife, creatures=wildlife.creatures + 1),
    rite=lambda _wildlife: None,
    perform=lambda wildlife: wildlife,
    view=view,
    marks=marks,
    unsealed=lambda _wildlife: (),
    export=export,
    restore=restore,
)
