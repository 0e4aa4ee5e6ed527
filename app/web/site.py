"""What the routes share for as long as the server runs."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from starlette.requests import HTTPConnection

from app.live.classes import Classes
from app.live.replays import Replays
from app.live.room import LiveRoom
from app.live.rooms import LiveRooms
from app.server.lasting_name import LastingName
from app.server.tunnel import Tunnel
from app.settings import Settings
from app.store.daily_backups import DailyBackups
from app.store.database import Database
from app.web.guards.limits import Limits
from app.web.guards.visitors import visitor_of
from app.web.owner.phone_check import PhoneCheck
from app.web.rendering.pages import Pages


class Site(NamedTuple):
    settings: Settings
    pages: Pages
    database: Database
    rooms: LiveRooms
    classes: Classes
    limits: Limits
    tunnel: Tunnel
    name: LastingName | None
    replays: Replays
    phone_check: PhoneCheck
    daily_backups: DailyBackups | None
    backup_lock: asyncio.Lock
    """Work on a whole backup holds a connection that games may need, so only one runs at a time."""
    stop: Callable[[], None]


def site_of(request: HTTPConnection) -> Site:
    # This and `visitor_of` are no FastAPI dependencies: sockets and error pages need
    # them outside the router, and three dependencies take a bare request from 80 to 145 µs.
    site: Site = request.app.state.site
    return site


async def room_at(
    request: HTTPConnection, token: str, *, fresh: bool = True, even_deleted: bool = False
) -> LiveRoom:
    """The room behind a link, if this visitor may come to it."""
    site = site_of(request)
    live = await site.rooms.find(token, fresh=fresh, even_deleted=even_deleted)
    await site.classes.admit(live, visitor_of(request).device)
    return live
