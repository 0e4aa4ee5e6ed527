"""Long polling, for a network that blocks websockets."""

import asyncio
import hashlib
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.live.watcher import Watcher
from app.rooms.refusals import Reason, require
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.rendering.feed import Feed
from app.web.site import site_of

LONGEST_WAIT = 3.0

router = APIRouter()


@router.post("/r/{token}/poll")
async def poll(request: Request, token: str) -> Response:
    """`seen` is the ETag of the position that the page has. Only what happens during the wait
    comes with events: a page that could name a starting point could ask for old ones."""
    site, visitor = site_of(request), visitor_of(request)
    (seen,) = await read_form(request, "seen")
    screens = site.pages.screens[visitor.language]
    with site.limits.socket(visitor, token):
        table = await site.hall.table(token, fresh=not seen)
        with table.watched_by(Watcher(visitor.present_as)) as watcher:
            await table.greet(watcher.device)
            feed = Feed(table, screens, visitor)
            watcher.news.clear()
            message = position = feed.next()
            if _tag(position) == seen.removeprefix("W/").strip('"'):
                with suppress(TimeoutError):
                    await asyncio.wait_for(watcher.news.wait(), LONGEST_WAIT)
                require(not table.gone and not table.room.deleted, Reason.NO_SUCH_ROOM)
                message, position = feed.next(), Feed(table, screens, visitor).next()
    return HTMLResponse(message, 200 if message else 204, {"etag": f'"{_tag(position)}"'})


def _tag(position: str | None) -> str:
    return hashlib.sha256((position or "").encode()).hexdigest()[:16]
