"""Takes a browser from the numeric address to the lasting name, with all that it has.

static/js/to_the_name.js probes the name, asks for a ticket, and goes there with it.
"""

import time
from urllib.parse import urlencode

from fastapi import HTTPException, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

from app.live.merging import merge
from app.rooms.refusals import Reason, require
from app.store import tickets
from app.web.addresses import Announced
from app.web.guards import visitors
from app.web.rendering import languages
from app.web.routing import Request, Router

router = Router("/name")


@router.get("/probe")
async def probe(request: Request) -> Response:
    """Only our own page may read the answer. So the probe fails if the name leads to another
    server, such as one that was restored from our backup."""
    allowed = {"access-control-allow-origin": _at_the_name(request).by_number}
    return Response(status_code=204, headers=allowed)


@router.post("/ticket")
async def ticket(request: Request) -> Response:
    """Answers with the address to go to. Only our numeric address gets one: a site that points a
    name of its own at us could choose the cookie."""
    visitor = request.visitor
    if not visitor.name_to_try:
        raise HTTPException(404)
    require(visitor.known, Reason.NEEDS_COOKIE)
    (to,) = await request.fields("to")
    cookie = request.cookies[visitors.COOKIE]
    issued = await tickets.issue(request.site.database, cookie, _bearer(request), time.time())
    query = {"ticket": issued, "to": to}
    if request.cookies.get(languages.COOKIE) == visitor.language:
        query["lang"] = visitor.language
    return PlainTextResponse(f"{visitor.name_to_try}/name/arrive?{urlencode(query)}")


@router.get("/arrive")
async def arrive(request: Request, ticket: str = "", to: str = "") -> Response:
    """A browser that has a cookie here keeps it. A ticket that does not work changes nothing."""
    site, visitor = request.site, request.visitor
    response = RedirectResponse(f"{_at_the_name(request).by_name}/{to.lstrip('/')}", 303)
    cookie = await tickets.redeem(site.database, ticket, _bearer(request), time.time())
    if cookie and not visitor.known:
        response.set_cookie(visitors.COOKIE, cookie, visitors.COOKIES_LAST, httponly=True)
    elif cookie and (other := visitors.device_of(cookie)) != visitor.device:
        await merge(site.rooms, site.classes, other, visitor.device)
    return response


def _at_the_name(request: Request) -> Announced:
    announced = request.visitor.announced
    if not announced or request.visitor.origin != announced.by_name:
        raise HTTPException(404)
    return announced


def _bearer(request: Request) -> str:
    """Both ends of the connection. So a ticket is of no use on another phone, whether it was
    stolen or is to be planted there, nor at a server with a copy of our database."""
    return f"{request.visitor.address} {request.scope['server']}"
