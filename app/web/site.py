"""What the routes share for as long as the server runs."""

from typing import NamedTuple

from starlette.requests import HTTPConnection

from app.houses.house import House
from app.live.classes import Classes
from app.live.hall import Hall
from app.live.table import Table
from app.rooms.refusals import Reason, RefusalError
from app.settings import Settings
from app.sharing.tunnel import Tunnel
from app.web.guards.limits import Limits
from app.web.guards.visitors import visitor_of
from app.web.rendering.pages import Pages


class Site(NamedTuple):
    settings: Settings
    pages: Pages
    hall: Hall
    classes: Classes
    limits: Limits
    tunnel: Tunnel = Tunnel()


def site_of(request: HTTPConnection) -> Site:
    # This, `visitor_of` and `house_at` are no FastAPI dependencies: sockets and error pages need
    # them outside the router, and three dependencies take a bare request from 80 to 145 µs.
    site: Site = request.app.state.site
    return site


async def table_at(
    request: HTTPConnection, token: str, *, fresh: bool = True, even_deleted: bool = False
) -> Table:
    """The table behind a link, if this visitor may come to it."""
    site = site_of(request)
    table = await site.hall.table(token, fresh=fresh, even_deleted=even_deleted)
    await site.classes.admit(table, visitor_of(request).device)
    return table


async def house_at(request: HTTPConnection, token: str) -> tuple[Table, House]:
    table = await table_at(request, token)
    if table.room.house is None:
        raise RefusalError(Reason.NOT_A_HOUSE)
    return table, table.room.house
