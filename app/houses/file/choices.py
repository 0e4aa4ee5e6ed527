"""Which chosen options a file holds. What is written is what is accepted."""

from collections.abc import Mapping

from app.games.registry import GAMES
from app.rooms.room import Room


def known(chosen: Mapping[str, str], room: Room, *, per_seat: bool) -> dict[str, str]:
    """The choices that some game offers in this house. Those of a shut room are left out."""
    offered = [o for game in GAMES.values() for o in game.options(room.kind.campaign(game.id))]
    allowed = {(o.key, value) for o in offered for value in o.values if o.per_seat == per_seat}
    return {name: value for name, value in chosen.items() if (name, value) in allowed}
