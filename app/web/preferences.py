"""A device's switches, kept in a cookie.

WebKit erases whatever a script has stored after a week without a visit, but spares a server's
cookies.
"""

from fastapi import Response
from fastapi.responses import JSONResponse

from app.rooms.refusals import Reason, require
from app.web.guards.visitors import COOKIES_LAST, cookie_path
from app.web.routing import Request, Router

COOKIE = "preferences"
SWITCHES = ("sound", "voice", "flat", "afar")
_POSITIONS = ("on", "off")

router = Router()


@router.page("/preferences")
async def preferences(request: Request) -> Response:
    return _keep(request, _kept(request))


@router.post("/preferences")
async def switch(request: Request) -> Response:
    fields = zip(SWITCHES, await request.fields(*SWITCHES), strict=True)
    chosen = {name: position for name, position in fields if position}
    require(all(position in _POSITIONS for position in chosen.values()), Reason.MALFORMED)
    return _keep(request, _kept(request) | chosen)


def _kept(request: Request) -> dict[str, str]:
    pairs = (pair.partition(":") for pair in request.cookies.get(COOKIE, "").split("|"))
    return {name: at for name, _, at in pairs if name in SWITCHES and at in _POSITIONS}


def _keep(request: Request, switches: dict[str, str]) -> Response:
    """Answers with the switches, and sets or renews their cookie."""
    response = JSONResponse(switches)
    if switches:
        response.set_cookie(
            COOKIE,
            "|".join(f"{name}:{position}" for name, position in switches.items()),
            max_age=COOKIES_LAST,
            path=cookie_path(request.site.settings.public_url, "/preferences"),
            secure=request.visitor.origin.startswith("https"),
            httponly=True,
        )
    return response
