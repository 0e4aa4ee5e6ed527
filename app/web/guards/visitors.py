"""Who is asking: the device behind a cookie, its language, and the address that it used."""

import hashlib
import re
import secrets
import time
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.live import loudspeakers
from app.live.loudspeakers import LOUDSPEAKERS, Loudspeaker
from app.rooms.people import ONLOOKER, Device
from app.web import addresses
from app.web.guards import far
from app.web.rendering import languages

COOKIE = "ustolu"
ADDRESS_COOKIE = "address"
ZONE_COOKIE = "utc_offset"
"""In minutes. static/js/dates.js sets it."""
COOKIES_LAST = 400 * 24 * 3600
"""The longest that browsers keep one."""
_A_COOKIE = re.compile(r"[\w-]{43}", re.ASCII)
_AN_OFFSET = re.compile(r"-?[0-8]?\d{1,2}", re.ASCII)
_A_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(:\d{1,5})?", re.ASCII)


class Visitor(NamedTuple):
    device: Device
    known: bool
    """It came with its cookie."""
    language: str
    origin: str
    address: str
    tv: bool
    """It asks for the shared screen, which has no seats whatever its cookie says."""
    seed: bytes
    """A secret from which its new links are derived. It comes from the cookie, and is never
    stored."""
    told: str = ""
    """What it has given as the computer's address, where the server cannot see that."""
    far: bool = False
    """It came through the tunnel."""
    utc_offset: int = 0
    """Seconds by which its clock is ahead of UTC. The server's, unless it has said."""
    announced: addresses.Announced | None = None
    loudspeaker: Loudspeaker | None = None
    """What it does for the table, if it is a shared screen whose sound is on."""

    @property
    def name_to_try(self) -> str:
        """The origin of the lasting name, for a visitor who is at the numeric address instead."""
        announced = self.announced
        return announced.by_name if announced and self.origin == announced.by_number else ""

    @property
    def place(self) -> str:
        return loudspeakers.place_of(self.address, far=self.far)

    @property
    def clock(self) -> float:
        """The time now where it is, for telling which week it is there."""
        return time.time() + self.utc_offset

    @property
    def present_as(self) -> Device:
        """A shared screen keeps the room open, but does not say that its owner is at the table."""
        if self.loudspeaker:
            return loudspeakers.present_as(self.loudspeaker, self.place)
        return self.device if self.known and not self.tv else ONLOOKER


def recognise(request: HTTPConnection, public_url: str | None) -> tuple[Visitor, list[str]]:
    """The visitor, and the cookies that a page sets or renews for it."""
    secret = request.cookies.get(COOKIE, "")
    known = bool(_A_COOKIE.fullmatch(secret))
    secret = secret if known else secrets.token_urlsafe(32)
    host = _host(request, public_url)
    secure = request.scope["scheme"] in ("https", "wss") or f"{public_url}/".startswith(
        f"https://{host}/"
    )
    language = languages.language_of(request)
    device, is_far = device_of(secret), "far" in request.scope
    visitor = Visitor(
        device=far.device_at(host, device) if is_far else device,
        known=known,
        language=language,
        origin=f"{'https' if secure else 'http'}://{host}",
        address=request.client.host if request.client else "",
        tv=request.scope["path"].endswith("/tv") or "tv" in request.query_params,
        seed=hashlib.sha256(f"seed {secret}".encode()).digest(),
        told=addresses.as_typed(request.cookies.get(ADDRESS_COOKIE, "")),
        far=is_far,
        utc_offset=_utc_offset(request.cookies.get(ZONE_COOKIE, "")),
        loudspeaker=next((x for x in LOUDSPEAKERS if x == request.query_params.get("tv")), None),
    )
    cookies = {COOKIE: secret}
    # The parts that a page fetches name its language too, but nobody has chosen anything.
    is_a_part = request.scope["path"].endswith(("/menu", "/stage", "/poll", "/live"))
    if request.query_params.get("lang") == language and not is_a_part:
        cookies[languages.COOKIE] = language
    carrier, path = Response(), cookie_path(public_url)
    for name, value in cookies.items():
        carrier.set_cookie(name, value, COOKIES_LAST, path=path, secure=secure, httponly=True)
    return visitor, carrier.headers.getlist("set-cookie")


def device_of(cookie: str) -> Device:
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


def cookie_path(public_url: str | None, page: str = "") -> str:
    """Keeps a cookie to our prefix, as the rest of the host may be another site."""
    return quote(urlsplit(public_url or "").path + page, safe="/%:@!$&'()*+,=") or "/"


def _utc_offset(minutes: str) -> int:
    return 60 * int(minutes) if _AN_OFFSET.fullmatch(minutes) else time.localtime().tm_gmtoff


def _host(request: HTTPConnection, public_url: str | None) -> str:
    """nginx's `$host` has no port, and under HTTP/3 its `$http_host` is empty."""
    host, public = request.headers.get("host", "").lower(), urlsplit(public_url or "")
    if host in ("", public.hostname):
        host = public.netloc
    return host if _A_HOST.fullmatch(host) else "localhost"


def opens_a_page(request: HTTPConnection) -> bool:
    """Browsers send this header when they open a page, also over plain HTTP. Programs do not."""
    return request.scope["method"] == "GET" and "upgrade-insecure-requests" in request.headers


def visitor_of(request: HTTPConnection) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor
