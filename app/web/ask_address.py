"""Asks for the computer's address, which a server in a container cannot see.

The answer stays in the browser that gave it, so nobody can change another's invitations.
"""

import re

from fastapi import APIRouter, HTTPException, Request, Response

from app.web import addresses
from app.web.guards.forms import read_form
from app.web.guards.visitors import ADDRESS_COOKIE, cookie_path, visitor_of
from app.web.rendering.errors import NO_ADDRESS
from app.web.site import site_of

AN_EVENING = 12 * 3600
"""By tomorrow the router may have given the computer another."""
_OUR_PAGE = re.compile(r"(/[\w-]+)+", re.ASCII)

router = APIRouter(prefix="/address")


@router.api_route("", methods=["GET", "HEAD"])
async def ask(request: Request) -> Response:
    _require_a_container()
    typed, back = visitor_of(request).told, _ours(request.query_params.get("back", ""))
    return site_of(request).pages.page(request, "address.html", typed=typed, back=back)


@router.post("")
async def tell(request: Request) -> Response:
    _require_a_container()
    site, (typed, back) = site_of(request), await read_form(request, "address", "back")
    if not (address := addresses.as_typed(typed)):
        return site.pages.page(request, "address.html", NO_ADDRESS, typed=typed, back=_ours(back))
    response, path = site.pages.go_to(_ours(back)), cookie_path(site.settings.public_url)
    response.set_cookie(ADDRESS_COOKIE, address, AN_EVENING, path=path, httponly=True)
    return response


def _require_a_container() -> None:
    if not addresses.in_a_container():
        raise HTTPException(404)


def _ours(path: str) -> str:
    return path if _OUR_PAGE.fullmatch(path) else "/"
