"""Taking a reaction in, and sending it out. It is not stored, so no tap waits for it."""

from collections.abc import Sequence

from starlette.requests import HTTPConnection

from app.live.room import LiveRoom
from app.rooms import reactions
from app.rooms.refusals import Reason, require
from app.store.news import Reaction
from app.web.guards.visitors import visitor_of
from app.web.site import site_of


def react(request: HTTPConnection, live: LiveRoom, action: str) -> None:
    site, visitor, name = site_of(request), visitor_of(request), reactions.name_in(action)
    require(live.room.reactions, Reason.REACTIONS_OFF)
    site.limits.count_reaction(visitor, live.stored.token)
    site.rooms.spread(live, live.reactions.new(name, reactions.sender(live.room, visitor.device)))


def as_words(sent: Sequence[Reaction]) -> str:
    return " ".join(f"{each.name}:{each.seat or ''}" for each in sent)
