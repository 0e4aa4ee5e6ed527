"""A device's switches, kept in a cookie.

WebKit erases whatever a script has stored after a week without a visit, but spares a server's
cookies.
"""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.rooms.refusals import Reason, require
from app.web.guards.forms import read_form
from app.web.guards.visitors import COOKIES_LAST, cookie_path, visitor_of
from app.web.site import site_of

COOKIE = "preferences"
SWITCHES = ("sound", "voice")
_POSITIONS = ("on", "off")

router = APIRouter()


@router.api_route("/preferences", methods=["GET", "HEAD"])
async def preferences(request: Request) -> Response:
    return _keep(request, _kept(request))


@router.post("/preferences")
async def switch(request: Request) -> Response:
    fields = zip(SWITCHES, await read_form(request, *SWITCHES), strict=True)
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
            path=cookie_path(site_of(request).settings.public_url, "/preferences"),
            secure=visitor_of(request).origin.startswith("https"),
            httponly=True,
        )
    return response
