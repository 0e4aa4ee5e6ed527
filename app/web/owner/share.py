"""The owner's switch for the tunnel."""

from fastapi import Response

from app.rooms.refusals import Reason, require
from app.web.owner.page import OWNER_ONLY, here
from app.web.rendering.errors import NO_SHARING
from app.web.routing import Request, Router

router = Router("/owner/{key}/share", dependencies=OWNER_ONLY)


@router.page("")
async def card(request: Request) -> Response:
    return request.page("owner/share_card.html", here=here(request))


@router.post("")
async def switch(request: Request, key: str) -> Response:
    (wanted,) = await request.fields("share")
    require(wanted in ("on", "off"), Reason.MALFORMED)
    if wanted == "off":
        await request.site.tunnel.switch_off()
    elif request.site.tunnel.state.status == "unavailable":
        return request.site.pages.error(request, NO_SHARING)
    else:
        request.site.tunnel.switch_on()
    return request.go_to(f"/owner/{key}#share")
