"""Long polling, for a network that blocks websockets."""

import asyncio
import hashlib
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.live.reactions import Bookmark
from app.live.room import LiveRoom
from app.live.watcher import Watcher
from app.rooms.refusals import Reason, require
from app.store.news import Reaction
from app.web.guards import concurrency
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.rendering.feed import Feed
from app.web.rendering.screens import Screens
from app.web.room import reacting
from app.web.site import room_at, site_of

LONGEST_WAIT = 3.0

router = APIRouter()


@router.post("/r/{token}/poll")
async def poll(request: Request, token: str) -> Response:
    """`seen` is the tag of the position that the page has. Only what happens during the wait
    comes with events: a page that could name a starting point could ask for old ones.
    Reactions hold no secret, so `bookmark` may ask for those since the last poll."""
    site, visitor = site_of(request), visitor_of(request)
    seen, marked = await read_form(request, "seen", "bookmark")
    bookmark, apart = Bookmark.read(marked), reacting.wants_them_apart(request)
    with site.limits.socket(visitor, token):
        live = await room_at(request, token, fresh=not seen)
        screens = site.pages.screens[visitor.language]
        message, tag, sent = await _news(request, live, screens, seen, bookmark, apart=apart)
    if apart and (message or sent):
        words = reacting.as_words(sent)
        message = f'{message or ""}<template data-reactions="{words}" data-bookmark="{bookmark}">'
        message += "</template>"
    # Proxies rewrite headers, so our page reads the tag from the body.
    body = message and f'{message}<template data-seen="{tag}"></template>'
    return HTMLResponse(body, 200 if message else 204, {"etag": f'"{tag}"'})


async def _news(
    request: Request,
    live: LiveRoom,
    screens: Screens,
    seen: str,
    bookmark: Bookmark,
    *,
    apart: bool,
) -> tuple[str | None, str, list[Reaction]]:
    """The message, if there is one in time, the tag of the position after it, and reactions."""
    visitor = visitor_of(request)
    with live.watched_by(Watcher(visitor.present_as)) as watcher:
        await live.greet(watcher.device)
        require(live.is_open_to(visitor.device), Reason.NO_SUCH_ROOM)
        feed = Feed(live, screens, visitor)
        watcher.news.clear()
        message = position = feed.next()
        sent = bookmark.take(live.reactions)
        # An ETag may have become W/"…" or "…-gzip" on its way.
        if _tag(position) in seen:
            if not sent:
                concurrency.step_aside(request)
                with suppress(TimeoutError):
                    await asyncio.wait_for(watcher.news.wait(), LONGEST_WAIT)
                sent = bookmark.take(live.reactions)
            require(live.is_open_to(visitor.device), Reason.NO_SUCH_ROOM)
            message, position = feed.next(), Feed(live, screens, visitor).next()
    if sent and not apart:
        message = f"{message or position}{screens.reacted(sent)}"
    return message, _tag(position), sent


def _tag(position: str | None) -> str:
    return hashlib.sha256((position or "").encode()).hexdigest()[:16]
