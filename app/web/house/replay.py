"""Watching a house's finished game again. Nobody comes to the table by it."""

import sys
from copy import copy
from typing import Any

from fastapi import Response
from msgspec.structs import replace

from app.houses import replay
from app.houses.replay import Replay
from app.live.room import LiveRoom
from app.rooms.replay import CannotReplayError
from app.web.house.pages import LINES_ON_A_PAGE
from app.web.rendering.errors import NO_REPLAY, NO_SUCH_MATCH, NO_SUCH_MOVE, Problem
from app.web.routing import Request, Router

router = Router()


@router.page("/r/{token}/games/{number}")
async def page(request: Request, number: str) -> Response:
    live, house = await request.house()
    which, query = _count(number) or 0, request.query_params
    back = f"chronicle?from={which}" if 0 < which <= house.games - LINES_ON_A_PAGE else "chronicle"

    def refuse(problem: Problem) -> Response:
        return request.room_page(live, "replay/refused.html", problem, back=back)

    if not 1 <= which <= house.games:
        return refuse(NO_SUCH_MATCH)
    try:
        watched = await request.site.replays.of(live.stored, which)
    except CannotReplayError as error:
        return refuse(NO_REPLAY[error.why])
    move = _move(watched, query.get("move", ""), query.get("step", ""))
    if move is None:
        return refuse(NO_SUCH_MOVE)
    figures = request.screens.figures(watched.game)
    return request.page(
        "replay/step.html" if "part" in query else "replay/page.html",
        **_staged(request, live, watched.game),
        scene=replay.scene(live.room, watched, move, figures),
        watched=watched,
        step=watched.step_at(move),
        number=which,
        back=back,
        keeps_language="lang" in query,
    )


def _move(watched: Replay, move: str, step: str) -> int | None:
    """A program counts moves. The page's own controls count steps, which pass over the misses."""
    asked = _count(move or step) if move or step else sys.maxsize
    if asked is None:
        return None
    if step and not move:
        return watched.steps[min(asked, len(watched.steps) - 1)].move
    return min(asked, len(watched.versions) - 1)


def _count(text: str) -> int | None:
    """Reads a number from an address. It keeps nine digits, as `int` refuses very long ones."""
    return int(text.lstrip("0")[:9] or "0") if text.isascii() and text.isdecimal() else None


def _staged(request: Request, live: LiveRoom, game: str) -> dict[str, Any]:
    """The art and the templates that the house would have with that game on its table."""
    other = copy(live)
    other.stored = live.stored._replace(room=replace(live.room.with_match(None), game=game))
    context = request.screens.context(other, request.visitor._replace(tv=True))
    # The picture of the house is not shown here, so its art stays away.
    return context | {"room": replace(context["room"], house=None)}
