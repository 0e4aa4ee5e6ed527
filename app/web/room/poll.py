"""Long polling, for a network that blocks websockets."""

import asyncio
import hashlib
from contextlib import suppress

from fastapi import Response
from fastapi.responses import HTMLResponse

from app.live.reactions import Bookmark
from app.live.watcher import Watcher
from app.rooms.refusals import Reason, require
from app.web.guards import concurrency
from app.web.rendering.feed import Feed
from app.web.room import reacting
from app.web.routing import Request, Router

LONGEST_WAIT = 3.0

router = Router()


@router.post("/r/{token}/poll")
async def poll(request: Request, token: str) -> Response:
    """`seen` is the tag of the position that the page has, and `bookmark` says which reactions it
    has had. Events come only for what happens during the wait, as old ones may hold secrets."""
    site, visitor = request.site, request.visitor
    seen, marked = await request.fields("seen", "bookmark")
    bookmark, screens = Bookmark.read(marked), request.screens
    with site.limits.socket(visitor, token):
        live = await request.room(fresh=not seen)
        with live.watched_by(Watcher(visitor.present_as)) as watcher:
            await live.greet(watcher.device)
            require(live.is_open_to(visitor.device), Reason.NO_SUCH_ROOM)
            feed = Feed(live, screens, visitor)
            watcher.news.clear()
            message = position = feed.next()
            sent = bookmark.take(live.reactions)
            if _tag(position) == seen:
                if not sent:
                    concurrency.step_aside(request)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(watcher.news.wait(), LONGEST_WAIT)
                    sent = bookmark.take(live.reactions)
                require(live.is_open_to(visitor.device), Reason.NO_SUCH_ROOM)
                message, position = feed.next(), Feed(live, screens, visitor).next()
    if not (message or sent):
        return Response(status_code=204)
    # The tag is in the body, because proxies rewrite headers.
    return HTMLResponse(
        f'{message or ""}<template data-reactions="{reacting.as_words(sent)}"'
        f' data-bookmark="{bookmark}"></template><template data-seen="{_tag(position)}"></template>'
    )


def _tag(position: str | None) -> str:
    return hashlib.sha256((position or "").encode()).hexdigest()[:16]
