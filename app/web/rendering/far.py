"""What a room's screen shows of the tunnel."""

from typing import NamedTuple

from app.rooms.room import Room
from app.server.tunnel import State
from app.web.addresses import Invite
from app.web.guards import far
from app.web.guards.visitors import Visitor


class Far(NamedTuple):
    status: str
    visiting: bool
    """This screen is itself far away."""
    invite: Invite | None
    """For a screen at home to pass on."""
    host: str
    cut_off: tuple[int, ...]
    """The seated players who came through the tunnel, and whose address does not work now."""


def seen_by(visitor: Visitor, state: State, room: Room, here: str) -> Far:
    cut_off = tuple(
        player.id
        for player in (room.seats.values() if state.status in ("open", "broken") else ())
        if player.device and far.is_far(player.device) and not player.left
        if not (state.origin and far.is_at(state.host, player.device))
    )
    invite = Invite(state.origin + here) if state.origin and not visitor.far else None
    return Far(state.status, visitor.far, invite, state.host, cut_off)
