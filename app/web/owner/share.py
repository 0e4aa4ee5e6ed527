"""The owner's switch for the tunnel."""

from fastapi import APIRouter, Request, Response

from app.rooms.refusals import Reason, require
from app.web.guards.forms import read_form
from app.web.owner.page import require_owner
from app.web.rendering.errors import NO_SHARING
from app.web.site import site_of

router = APIRouter(prefix="/owner/{key}/share")


@router.api_route("", methods=["GET", "HEAD"])
async def card(request: Request, key: str) -> Response:
    await require_owner(request, key)
    site = site_of(request)
    here = f"{site.settings.prefix}/owner/{key}"
    return site.pages.page(request, "owner/share_card.html", here=here)


@router.post("")
async def switch(request: Request, key: str) -> Response:
    await require_owner(request, key)
    site = site_of(request)
    (wanted,) = await read_form(request, "share")
    require(wanted in ("on", "off"), Reason.MALFORMED)
    if wanted == "off":
        await site.tunnel.switch_off()
    elif site.tunnel.state.status == "unavailable":
        return site.pages.error(request, NO_SHARING)
    else:
        site.tunnel.switch_on()
    return site.pages.go_to(f"/owner/{key}#share")
