"""What every request passes through: the path prefix, the cookie, the guards and the headers."""

from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from app.web.addresses import Announced
from app.web.guards import far
from app.web.guards.visitors import Visitor, opens_a_page, recognise
from app.web.rendering import errors
from app.web.rendering.errors import Problem
from app.web.rendering.languages import LANGUAGES
from app.web.room.socket import room_socket
from app.web.site import Site

_POLICY = (
    b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    b"object-src 'none'"
)
_HEADERS = [
    (b"x-frame-options", b"DENY"),
    (b"permissions-policy", b"camera=(), geolocation=(), microphone=()"),
    (b"x-robots-tag", b"noindex"),
    (b"x-content-type-options", b"nosniff"),
    # Under no-referrer, our own forms would send `Origin: null`.
    (b"referrer-policy", b"same-origin"),
]  # fmt: skip


# Browsers take these only over HTTPS, and complain of them elsewhere.
_OWN_WINDOW = (b"cross-origin-opener-policy", b"same-origin")
_ALWAYS_HTTPS = (b"strict-transport-security", b"max-age=31536000")


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        settings = site.settings
        self._app = app
        self._pages = site.pages
        self._limits = site.limits
        self._tunnel = site.tunnel
        self._name = site.name
        self._public_url = settings.public_url
        self._prefix = settings.prefix
        self._public_origin = settings.public_origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if far.came_through(self._tunnel, scope) and not far.admit(self._tunnel, scope):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await PlainTextResponse("not shared at this address", 421)(scope, receive, send)
        lacks_a_slash = bool(self._prefix) and scope["path"] == self._prefix
        # A proxy may or may not have taken the prefix off.
        if self._prefix and f"{scope['path']}/".startswith(f"{self._prefix}/"):
            scope["path"] = scope["path"].removeprefix(self._prefix) or "/"
        scope["headers"] = [
            (name, _ours_last(value) if name == b"cookie" else value)
            for name, value in scope["headers"]
        ]
        request = HTTPConnection(scope)
        scope["visitor"], cookies = recognise(request, self._public_url)
        if self._name and not scope["visitor"].far and (address := self._name.address):
            announced = Announced.at(self._name.host, address, scope["server"][1])
            scope["visitor"] = scope["visitor"]._replace(announced=announced)
        async with self._limits.turn(scope["visitor"]) as scope["turn"]:
            return await self._serve(request, receive, send, cookies, lacks_a_slash=lacks_a_slash)

    async def _serve(
        self,
        request: HTTPConnection,
        receive: Receive,
        send: Send,
        cookies: list[str],
        *,
        lacks_a_slash: bool,
    ) -> None:
        scope = request.scope
        if scope["type"] == "websocket":
            if self._is_from_another_site(request):
                return await send({"type": "websocket.close", "code": 1008})
            return await room_socket(WebSocket(scope, receive, send))

        refused = None if scope["method"] in ("GET", "HEAD") else self._refusal(request)
        if scope["visitor"].far and far.is_closed(scope["path"]):
            refused = errors.NO_SUCH_PAGE
        headers = _HEADERS + self._secure_headers(scope["visitor"].origin)
        headers.append((b"content-security-policy", _policy(scope["visitor"])))
        if "/static/" not in scope["path"]:
            headers.append((b"cache-control", b"no-store"))
            # Another site's form comes without our cookie, and must not get it replaced.
            headers += [(b"set-cookie", cookie.encode()) for cookie in cookies if not refused]

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Of two cookies with one name a browser keeps the last, which is to be the route's.
                message["headers"] = [*headers, *message["headers"]]
            await send(message)

        problem = self._pages.error(request, refused) if refused else self._onward(request)
        if lacks_a_slash and not problem:
            query = scope["query_string"].decode("latin-1")
            problem = RedirectResponse(f"{self._prefix}/?{query}".removesuffix("?"), 308)
        return await (problem or self._app)(scope, receive, send_with_headers)

    def _secure_headers(self, origin: str) -> list[tuple[bytes, bytes]]:
        if not origin.startswith("https"):
            return []
        # HSTS would bind the whole host, and under a prefix the rest of it is not ours.
        return [_OWN_WINDOW] if self._prefix else [_OWN_WINDOW, _ALWAYS_HTTPS]

    def _onward(self, request: HTTPConnection) -> Response | None:
        """A browser that chooses a language is sent on to the same address without the choice,
        or Back and a reload would make it again. With no cookie, the address has to keep it."""
        query, scope = request.query_params, request.scope
        if not (
            query.get("lang") in LANGUAGES and scope["visitor"].known and opens_a_page(request)
        ):
            return None
        rest = urlencode([pair for pair in query.multi_items() if pair[0] != "lang"])
        # Two slashes would name another site.
        return self._pages.go_to(f"/{quote(scope['path'].lstrip('/'))}?{rest}".removesuffix("?"))

    def _refusal(self, request: HTTPConnection) -> Problem | None:
        if self._is_from_another_site(request):
            return errors.OTHER_SITE
        return None if self._limits.allows_form(request.scope["visitor"]) else errors.TOO_FAST

    def _is_from_another_site(self, request: HTTPConnection) -> bool:
        if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return True
        origin = request.headers.get("origin")
        if origin is None or origin == self._public_origin:
            return False
        return origin.lower().partition("://")[2] != request.headers.get("host", "-").lower()


def _policy(visitor: Visitor) -> bytes:
    if not visitor.name_to_try:
        return _POLICY
    return _POLICY + f"; connect-src 'self' {visitor.name_to_try}/name/probe".encode()


def _ours_last(cookies: bytes) -> bytes:
    """Reverses the cookies. Under a prefix, another site on the host may have one called `lang`
    too: browsers send ours first, and Starlette keeps the last. Backslashes go, because ours have
    none and some Pythons take seconds to unescape many."""
    return b";".join(reversed(cookies.replace(b"\\", b"").split(b";")))
