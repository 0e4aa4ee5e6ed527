"""From six typed letters to a room."""

from fastapi import APIRouter, Request, Response

from app.live.table import Table
from app.rooms import codes
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Change
from app.store import classes
from app.web.guards.forms import read_form
from app.web.guards.keys import SentOnError
from app.web.guards.visitors import visitor_of
from app.web.rendering.answers import answer_to
from app.web.routes.home import home_page
from app.web.site import site_of

router = APIRouter()


@router.post("/code")
async def enter(request: Request) -> Response:
    site, device = site_of(request), visitor_of(request).device
    (typed,) = await read_form(request, "code")
    try:
        table = await _table(request, typed)
        await table.apply(device, lambda room, tap: Change(codes.ask_in(room, tap)))
    except RefusalError as refusal:
        return await home_page(request, answer_to(refusal), {"code": typed})
    if codes.lets_in(table.room, device):
        return site.pages.go_to(f"/r/{table.stored.token}")
    return site.pages.go_to(f"/code/{table.room.code}")


@router.api_route("/code/{code}", methods=["GET", "HEAD"])
async def wait(request: Request, code: str) -> Response:
    """Where a device waits to be let into a house. It shows nothing of the house."""
    site, device = site_of(request), visitor_of(request).device
    table = await _table(request, code)
    if codes.lets_in(table.room, device):
        return site.pages.go_to(f"/r/{table.stored.token}")
    if not codes.is_waiting(table.room, device):
        raise RefusalError(Reason.NOT_LET_IN)
    return site.pages.page(request, "knocking.html")


async def _table(request: Request, typed: str) -> Table:
    """A class's code leads straight to its pupils' page."""
    site, visitor = site_of(request), visitor_of(request)
    code = codes.as_code(typed)
    if code is None:
        # It could open nothing, so it is no guess.
        raise RefusalError(Reason.NO_SUCH_CODE)
    async with site.limits.guess_in_turn(visitor):
        link = await site.hall.link_by_code(code)
    for each in await classes.listed(site.hall.database, classes.by_key(link)):
        raise SentOnError(f"/k/{each.class_.entrance}")
    return await site.hall.table(link, fresh=True)
