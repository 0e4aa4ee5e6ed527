"""A device at home that knows no house asks for its link.

It is shown a picture, and so is whoever can answer: the owner's page, and a house's table. Until
a yes, its pages are the same whether the server has no house or many.
"""

import time
from contextlib import suppress

from fastapi import Depends, HTTPException, Response

from app.live.presence import AWAY_AFTER
from app.rooms import codes, knocks
from app.rooms.changes import Change
from app.rooms.refusals import Reason, RefusalError, require
from app.store import asks, houses
from app.store.asks import Ask
from app.web.guards.near import is_at_home
from app.web.home import home_page
from app.web.rendering.errors import NOT_ANSWERED, TOO_MANY_ASKS
from app.web.routing import Request, Router


async def _require_home(request: Request) -> None:
    if not is_at_home(request):
        raise HTTPException(404)


router = Router("/our-house", dependencies=[Depends(_require_home)])


@router.post("")
async def ask(request: Request) -> Response:
    site, visitor = request.site, request.visitor
    require(visitor.known, Reason.NEEDS_COOKIE)
    if await _own_ask(request):
        return request.go_to("/our-house")
    # With two families at play, one's phone could be let into the other's house.
    tables = await houses.visited_since(site.database, time.time() - AWAY_AFTER)
    table = tables[0] if len(tables) == 1 else ""
    new = site.limits.allows_ask(visitor) and await asks.add(site.database, visitor.device, table)
    if not new:
        return await home_page(request, TOO_MANY_ASKS)
    with suppress(RefusalError):
        await (await site.rooms.find(table, fresh=False)).apply(
            new.device,
            lambda room, _tap: Change(
                knocks.with_picture(room, new.device, new.picture, new.until)
            ),
        )
    return request.go_to("/our-house")


@router.page("")
async def wait(request: Request) -> Response:
    """A table's "no" only means "not one of ours", so the owner's page can still say yes."""
    own = await _own_ask(request)
    if own is None:
        return await home_page(request, NOT_ANSWERED)
    link = own.given or await _link_from_the_table(request, own)
    if not link:
        return request.page("knocking.html", shown=own.picture)
    # The waiting page looks with HEAD, and then comes for the link.
    if request.method == "GET":
        await asks.remove(request.site.database, own)
    return request.go_to(f"/r/{link}")


@router.post("/cancel")
async def cancel(request: Request) -> Response:
    if own := await _own_ask(request):
        await asks.remove(request.site.database, own)
        await stop_knocking(request, own)
    return request.go_to("/")


async def stop_knocking(request: Request, ask: Ask) -> None:
    with suppress(RefusalError):
        live = await request.site.rooms.find(ask.table, fresh=False)
        await live.apply(ask.device, lambda room, _tap: Change(knocks.withdraw(room, ask.device)))


async def _own_ask(request: Request) -> Ask | None:
    current = await asks.current(request.site.database)
    return next((ask for ask in current if ask.device == request.visitor.device), None)


async def _link_from_the_table(request: Request, ask: Ask) -> str:
    with suppress(RefusalError):
        if codes.lets_in((await request.site.rooms.find(ask.table, fresh=True)).room, ask.device):
            return ask.table
    return ""
