"""Each game's rules in pictures, and the note for parents."""

import re
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from app.games.registry import GAMES
from app.rooms import options
from app.rooms.refusals import RefusalError
from app.store.database import DatabaseError
from app.web.site import site_of

router = APIRouter()

_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


@router.api_route("/rules/{game}", methods=["GET", "HEAD"])
async def rules(request: Request, game: str) -> Response:
    if game not in GAMES:
        raise HTTPException(404)
    token = _came_from(request)
    return site_of(request).pages.page(
        request,
        f"{GAMES[game].folder}/rules.html",
        game=GAMES[game],
        token=token,
        chosen=await _chosen(request, token, game),
    )


@router.api_route("/parents", methods=["GET", "HEAD"])
async def parents(request: Request) -> Response:
    return site_of(request).pages.page(request, "learning/parents.html", token=_came_from(request))


async def _chosen(request: Request, token: str, game: str) -> Mapping[str, str] | None:
    """The room's options, if it plays this game. The rules can be read whatever became of it."""
    if not token:
        return None
    try:
        room = (await site_of(request).hall.table(token, fresh=True)).room
    except (RefusalError, DatabaseError):
        return None
    return options.in_force(room).room if room.game == game else None


def _came_from(request: Request) -> str:
    """The token of the room to go back to, if any. These pages hand it on as `room`."""
    referrer = request.headers.get("referer", "").partition("?")[0]
    token = request.query_params.get("room") or referrer.rpartition("/r/")[2].partition("/")[0]
    return token if _TOKEN.fullmatch(token) else ""
