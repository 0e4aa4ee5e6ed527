"""What the pages of a class are rendered from."""

from typing import Any

from starlette.requests import HTTPConnection

from app.classes.roster import Roster
from app.classes.view import Overview
from app.web.guards.visitors import visitor_of
from app.web.site import site_of


def context(request: HTTPConnection, roster: Roster, overview: Overview) -> dict[str, Any]:
    """Without the key, as the projector shows it too."""
    site, visitor = site_of(request), visitor_of(request)
    entrance = f"{site.settings.prefix}/k/{roster.class_.entrance}"
    return {
        "lesson": overview,
        "entrance": entrance,
        "invite": site.pages.screens[visitor.language].invite(visitor, entrance),
        "scenery": roster.class_.rules.scenery,
    }
