"""The secret page of whoever runs the server. Its key is the only way in, also from loopback."""

import secrets

from fastapi import APIRouter, HTTPException, Request, Response

from app.houses import upkeep
from app.store import houses
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.routes.room import revive
from app.web.site import site_of

router = APIRouter(prefix="/owner/{key}")


@router.api_route("", methods=["GET", "HEAD"])
async def page(request: Request, key: str) -> Response:
    await require_owner(request, key)
    site, visitor = site_of(request), visitor_of(request)
    screens = site.pages.screens[visitor.language]
    listed = [
        screens.summary(stored, visitor) | {"touched_at": touched_at}
        for stored, touched_at in await houses.all_houses(site.hall.database)
    ]
    here = f"{site.settings.prefix}/owner/{key}"
    return site.pages.page(request, "owner/page.html", houses=listed, here=here)


@router.post("/host")
async def host(request: Request, key: str) -> Response:
    await require_owner(request, key)
    (token,) = await read_form(request, "token")
    table = await revive(request, token, upkeep.take_charge)
    await table.greet(visitor_of(request).device)
    return site_of(request).pages.go_to(f"/r/{token}")


async def require_owner(request: Request, key: str) -> None:
    right = await houses.recall(site_of(request).hall.database, "owner_key")
    if not (right and secrets.compare_digest(key.encode(), right.encode())):
        raise HTTPException(404)
