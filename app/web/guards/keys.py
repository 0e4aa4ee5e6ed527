"""Links that are keys. Opening one unlocks the browser."""

from starlette.requests import Request
from starlette.responses import Response

from app.rooms.refusals import Reason, require
from app.web.guards.visitors import visitor_of
from app.web.site import site_of


def detour_for_a_cookie(request: Request) -> Response | None:
    """A chat app fetches a link to preview it, and keeps no cookie. It must not become a host."""
    if visitor_of(request).known:
        return None
    require("again" not in request.query_params, Reason.NEEDS_COOKIE)
    return site_of(request).pages.go_to(f"{request.scope['path']}?again")
