"""Links that are keys: the parents', a teacher's and the owner's.

Opening one unlocks the browser, which is then sent to an address without the key, where printing
and projecting cannot show it. A program's request that carries a key is answered as it is.
"""

from collections.abc import Awaitable, Callable
from typing import NoReturn
from urllib.parse import quote, urlencode

from starlette.requests import Request

from app.rooms.refusals import Reason, require
from app.web.guards.visitors import opens_a_page, visitor_of

_AGAIN = "again"


class SentOnError(Exception):
    def __init__(self, path: str) -> None:
        self.path = path


async def open_with(request: Request, key: str, unlock: Callable[[], Awaitable[str]]) -> None:
    """For a page with a right `key` in its path. `unlock` gives what stands there in its place."""
    if opens_a_page(request):
        require_a_cookie(request)
        _send_on(request, request.scope["path"].replace(key, await unlock(), 1))


def require_a_cookie(request: Request) -> None:
    """A browser that is new here has to come back with one. A chat app that fetches a link to
    preview it keeps none, and so is not unlocked."""
    if not visitor_of(request).known:
        require(_AGAIN not in request.query_params, Reason.NEEDS_COOKIE)
        _send_on(request, request.scope["path"], (_AGAIN, ""))


def _send_on(request: Request, path: str, *more: tuple[str, str]) -> NoReturn:
    query = [pair for pair in request.query_params.multi_items() if pair[0] != _AGAIN]
    raise SentOnError(f"{quote(path)}?{urlencode([*query, *more])}".removesuffix("?"))
