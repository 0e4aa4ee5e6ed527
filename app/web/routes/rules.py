"""Each game's rules in pictures, and the note for parents."""

import re

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from app.games.registry import GAMES
from app.web.site import site_of

router = APIRouter()

_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


@router.api_route("/rules/{game}", methods=["GET", "HEAD"])
async def rules(request: Request, game: str) -> Response:
    if game not in GAMES:
        raise HTTPException(404)
    return site_of(request).pages.page(
        request, f"{GAMES[game].folder}/rules.html", game=GAMES[game], token=_came_from(request)
    )


@router.api_route("/parents", methods=["GET", "HEAD"])
async def parents(request: Request) -> Response:
    return site_of(request).pages.page(request, "learning/parents.html", token=_came_from(request))


def _came_from(request: Request) -> str:
    """The token of the room to go back to, if any. These pages hand it on to each other as `room`.

    It is never looked up, so the answer does not tell whether such a room exists.
    """
    referrer = request.headers.get("referer", "").partition("?")[0]
    token = request.query_params.get("room") or referrer.rpartition("/r/")[2].partition("/")[0]
    return token if _TOKEN.fullmatch(token) else ""
