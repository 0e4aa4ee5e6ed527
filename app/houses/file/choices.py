"""Which chosen options a file holds. What is written is what is accepted."""

from collections.abc import Mapping
from typing import Any

from app.games.registry import GAMES


def known(
    chosen: Mapping[str, str], campaigns: Mapping[str, Any], *, per_seat: bool
) -> dict[str, str]:
    """Those of any game, but none of a shut room."""
    offered = [o for game in GAMES.values() for o in game.options(campaigns.get(game.id))]
    allowed = {(o.name, value) for o in offered for value in o.values if o.per_seat == per_seat}
    return {name: value for name, value in chosen.items() if (name, value) in allowed}
