"""Each game's rules in pictures, and the note for parents."""

import re

from fastapi import Response
from starlette.exceptions import HTTPException

from app.games.registry import GAMES
from app.rooms import options
from app.rooms.refusals import Reason, RefusalError
from app.store.database import DatabaseError
from app.web.routing import Request, Router
from app.web.site import room_at

router = Router()

_TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


@router.page("/rules/{game}")
async def rules(request: Request, game: str) -> Response:
    if game not in GAMES:
        raise HTTPException(404)
    token, chosen = _came_from(request), None
    in_class = False
    try:
        if token and (room := (await room_at(request, token)).room).game == game:
            chosen, in_class = options.played_with(room), not room.kind.is_open
    except RefusalError as refusal:
        # The link of a table that the teacher has closed still leads back to the class.
        in_class = refusal.reason is Reason.BACK_TO_CLASS
        token = token if in_class else ""
    except DatabaseError:
        pass  # The rules can be read without the table's variants.
    template = f"{GAMES[game].folder}/rules.html"
    return request.page(template, game=GAMES[game], token=token, chosen=chosen, in_class=in_class)


@router.page("/parents")
async def parents(request: Request) -> Response:
    return request.page("learning/parents.html", token=_came_from(request))


def _came_from(request: Request) -> str:
    """The token of the room to go back to, if any. These pages hand it on as `room`."""
    referrer = request.headers.get("referer", "").partition("?")[0]
    token = request.query_params.get("room") or referrer.rpartition("/r/")[2].partition("/")[0]
    return token if _TOKEN.fullmatch(token) else ""
