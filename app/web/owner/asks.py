"""The owner's answer to a device that says "We already have a house"."""

from fastapi import Response

from app.store import asks
from app.web.our_house import stop_knocking
from app.web.owner.page import OWNER_ONLY
from app.web.routing import Request, Router

router = Router("/owner/{key}/asks", dependencies=OWNER_ONLY)


@router.post("")
async def answer(request: Request, key: str) -> Response:
    """`house` is the link to give. With none, the answer is no."""
    database = request.site.database
    which, link = await request.fields("ask", "house")
    for ask in await asks.current(database):
        if ask.id == which:
            if link:
                await request.site.rooms.find(link, fresh=True)
                await asks.give(database, ask, link)
            else:
                await asks.remove(database, ask)
            await stop_knocking(request, ask)
    return request.go_to(f"/owner/{key}")
