"""Asks for the computer's address, which a server in a container cannot see.

The answer stays in the browser that gave it, so nobody can change another's invitations.
"""

import re

from fastapi import HTTPException, Response

from app.web import addresses
from app.web.guards.visitors import ADDRESS_COOKIE, cookie_path
from app.web.rendering.errors import NO_ADDRESS
from app.web.routing import Request, Router

AN_EVENING = 12 * 3600
"""By tomorrow the router may have given the computer another."""
_OUR_PAGE = re.compile(r"(/[\w-]+)+", re.ASCII)

router = Router("/address")


@router.page("")
async def ask(request: Request) -> Response:
    _require_a_container()
    typed, back = request.visitor.told, _ours(request.query_params.get("back", ""))
    return request.page("address.html", typed=typed, back=back)


@router.post("")
async def tell(request: Request) -> Response:
    _require_a_container()
    typed, back = await request.fields("address", "back")
    if not (address := addresses.as_typed(typed)):
        return request.page("address.html", NO_ADDRESS, typed=typed, back=_ours(back))
    response, path = request.go_to(_ours(back)), cookie_path(request.site.settings.public_url)
    response.set_cookie(ADDRESS_COOKIE, address, AN_EVENING, path=path, httponly=True)
    return response


def _require_a_container() -> None:
    if not addresses.in_a_container():
        raise HTTPException(404)


def _ours(path: str) -> str:
    return path if _OUR_PAGE.fullmatch(path) else "/"
