"""The swamp beside a family's house. Every finished race brings a creature, whoever has won it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from app.games.protocol import Colour, Legacy, UnknownFieldError, insist
from app.games.raz_dva.state import Race

KINDS = (
    "duck", "fish", "dragonfly", "hedgehog", "otter", "stork",
    "crayfish", "owl", "beaver", "butterfly", "snake", "goblin",
)  # fmt: skip
"""In the order in which they come. Once all are there, they take turns to have a baby."""


class Wildlife(Struct, frozen=True, omit_defaults=True):
    creatures: int = 0


class WildlifeView(Struct, frozen=True):
    creatures: int
    settled: tuple[str, ...]
    parents: tuple[str, ...]
    """The kinds that have a baby, or several."""
    newest: str | None
    """The kind that the last race brought."""
    awaited: str | None
    """The next kind to move in."""


def view(wildlife: Wildlife) -> WildlifeView:
    count = wildlife.creatures
    return WildlifeView(
        creatures=count,
        settled=KINDS[:count],
        parents=KINDS[: max(count - len(KINDS), 0)],
        newest=KINDS[(count - 1) % len(KINDS)] if count else None,
        awaited=KINDS[count] if count < len(KINDS) else None,
    )


def export(wildlife: Wildlife) -> dict[str, int]:
    return {"creatures": wildlife.creatures}


def restore(exported: Any, winners: Sequence[Colour]) -> Wildlife:
    insist(isinstance(exported, dict), "campaigns")
    if unknown := exported.keys() - export(Wildlife()).keys():
        raise UnknownFieldError(min(unknown))
    creatures = exported.get("creatures")
    insist(type(creatures) is int and creatures == len(winners), "creatures")
    return Wildlife(creatures)


LEGACY: Legacy[Race, Wildlife] = Legacy(
    campaign_type=Wildlife,
    after=lambda wildlife, _race: Wildlife(wildlife.creatures + 1),
    rite=lambda _wildlife: None,
    perform=lambda wildlife: wildlife,
    view=view,
    marks=export,
    unsealed=lambda _wildlife: (),
    export=export,
    restore=restore,
)
