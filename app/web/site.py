"""What the routes share for as long as the server runs."""

from typing import NamedTuple

from starlette.requests import HTTPConnection

from app.live.hall import Hall
from app.settings import Settings
from app.web.guards.limits import Limits
from app.web.rendering.pages import Pages


class Site(NamedTuple):
    settings: Settings
    pages: Pages
    hall: Hall
    limits: Limits


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site
