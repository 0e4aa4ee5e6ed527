"""From six typed letters to a room."""

from fastapi import Response

from app.live.room import LiveRoom
from app.rooms import codes
from app.rooms.changes import Change
from app.rooms.refusals import Reason, RefusalError
from app.store import classes
from app.web.guards.keys import SentOnError
from app.web.home import home_page
from app.web.rendering.errors import problem_for
from app.web.routing import Request, Router

router = Router()


@router.post("/code")
async def enter(request: Request) -> Response:
    device = request.visitor.device
    (typed,) = await request.fields("code")
    try:
        live = await _live(request, typed)
        await live.apply(device, lambda room, tap: Change(codes.ask_in(room, tap)))
    except RefusalError as refusal:
        return await home_page(request, problem_for(refusal), {"code": typed})
    if codes.lets_in(live.room, device):
        return request.go_to(f"/r/{live.stored.token}")
    return request.go_to(f"/code/{live.room.code}")


@router.page("/code/{code}")
async def wait(request: Request, code: str) -> Response:
    """Where a device waits to be let into a house. It shows nothing of the house."""
    device = request.visitor.device
    live = await _live(request, code)
    if codes.lets_in(live.room, device):
        return request.go_to(f"/r/{live.stored.token}")
    if not codes.is_waiting(live.room, device):
        raise RefusalError(Reason.NOT_LET_IN)
    return request.page("knocking.html")


async def _live(request: Request, typed: str) -> LiveRoom:
    """A class's code leads straight to its pupils' page."""
    code = codes.as_code(typed)
    if code is None:
        # It could open nothing, so it is no guess.
        raise RefusalError(Reason.NO_SUCH_CODE)
    async with request.site.limits.guess_in_turn(request.visitor):
        link = await request.site.rooms.link_by_code(code)
    for each in await classes.listed(request.site.database, classes.by_key(link)):
        raise SentOnError(f"/k/{each.class_.entrance}")
    return await request.site.rooms.find(link, fresh=True)
