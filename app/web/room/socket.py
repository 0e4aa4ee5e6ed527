"""A room's socket: taps come in, and positions go out."""

import asyncio
import re
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.live.reactions import Bookmark
from app.live.room import LiveRoom
from app.live.watcher import Watcher
from app.rooms import reactions
from app.rooms.names import characters
from app.rooms.refusals import Reason, RefusalError, require
from app.store.database import DatabaseError
from app.web.guards import concurrency, forms, once
from app.web.guards.limits import MessageRate
from app.web.guards.visitors import visitor_of
from app.web.rendering.errors import TOO_FAST, Problem, problem_for, problem_for_a_failure
from app.web.rendering.feed import Feed
from app.web.room import reacting
from app.web.site import room_at, site_of

GONE = 4404
TOO_MUCH = 1008
OUR_FAULT = 1011
TRY_LATER = 1013

_PONG = '{"pong":1}'
_REASON_BYTES = 123
_PATH = re.compile(r"/r/([^/]+)/ws")


async def room_socket(socket: WebSocket) -> None:
    """The gate calls this itself. Each layer of middleware would stay in memory for as long as
    the socket does, and be passed by every message."""
    site, asked = site_of(socket), _PATH.fullmatch(socket.scope["path"])
    if asked is None:
        return await socket.close()
    token = asked[1]
    # If the page has given up already, uvicorn must hear of it, or it logs a fault of ours.
    await socket.accept()
    with suppress(WebSocketDisconnect, OSError):
        try:
            with site.limits.socket(visitor_of(socket), token):
                await RoomSocket(socket, await room_at(socket, token)).serve()
        except RefusalError as refusal:
            code = TRY_LATER if refusal.reason is Reason.TOO_MANY_SOCKETS else GONE
            await _close(socket, code, problem_for(refusal))
        except DatabaseError as failure:
            await _close(socket, TRY_LATER, problem_for_a_failure(failure))
    return None


async def _close(socket: WebSocket, code: int, problem: Problem) -> None:
    reason = characters(site_of(socket).pages.say(socket, problem))
    while len("".join(reason).encode()) > _REASON_BYTES:
        reason.pop()
    await socket.close(code, "".join(reason))


class RoomSocket:
    """Listening and sending are separate tasks, so a page hears of others' taps during its own."""

    __slots__ = ("_live", "_owes_pong", "_refusal", "_socket", "_taken", "_visitor", "_watcher")

    def __init__(self, socket: WebSocket, live: LiveRoom) -> None:
        self._socket = socket
        self._live = live
        self._visitor = visitor_of(socket)
        self._watcher = Watcher(self._visitor.present_as)
        self._refusal: Problem | None = None
        self._owes_pong = False
        self._taken = ""
        """The nonce of a tap that has been dealt with, until the page is told so."""

    async def serve(self) -> None:
        try:
            await self._watch()
        finally:
            # The phones are silent for as long as it seems to be there.
            if self._visitor.loudspeaker:
                self._live.see_off(self._watcher.device)

    async def _watch(self) -> None:
        with self._live.watched_by(self._watcher):
            bookmark = Bookmark()
            await self._live.greet(self._watcher.device)
            sending = asyncio.create_task(self._send_or_hang_up(bookmark))
            concurrency.step_aside(self._socket)
            try:
                await self._listen()
            finally:
                sending.cancel()
                with suppress(asyncio.CancelledError):
                    await sending

    async def _send_or_hang_up(self, bookmark: Bookmark) -> None:
        """A socket that stayed open would leave its page waiting for ever."""
        try:
            await self._send(bookmark)
        except (WebSocketDisconnect, OSError):
            raise
        except Exception:
            await self._socket.close(OUR_FAULT)
            raise

    async def _send(self, bookmark: Bookmark) -> None:
        pages, live = site_of(self._socket).pages, self._live
        feed = Feed(live, pages.screens[self._visitor.language], self._visitor)
        while await self._watcher.news.wait() and live.is_open_to(self._visitor.device):
            self._watcher.news.clear()
            refusal, self._refusal = self._refusal, None
            taken, self._taken = self._taken, ""
            notice = pages.say(self._socket, refusal) if refusal else ""
            sent = bookmark.take(live.reactions) if live.reactions else []
            if message := feed.next(notice):
                await self._socket.send(
                    {"type": "websocket.send", "text": message, "secret": feed.secret}
                )
            if sent:
                await self._socket.send_json({"reactions": reacting.as_words(sent)})
            if taken:
                await self._socket.send_json({"taken": taken})
            if self._owes_pong:
                self._owes_pong = False
                await self._socket.send_text(_PONG)
        await self._socket.close(GONE)

    async def _listen(self) -> None:
        rate = MessageRate() if site_of(self._socket).limits.enabled else None
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if rate and rate.is_too_much():
                return await _close(self._socket, TOO_MUCH, TOO_FAST)
            said = forms.Said()
            try:
                said = forms.read_message(message.get("text") or b"")
                await self._take(said)
                if not said.nonce:
                    continue
            except RefusalError as refusal:
                self._refusal = problem_for(refusal)
            except DatabaseError as failure:
                self._refusal = problem_for_a_failure(failure)
            self._taken = said.nonce
            self._watcher.news.set()
            # Lets the answer go out, however many more messages are waiting.
            await asyncio.sleep(0)
        return None

    async def _take(self, said: forms.Said) -> None:
        if said.ping is not None:
            self._watcher.heard_at = time.monotonic()
            # The answer comes after any news.
            if self._watcher.news.is_set():
                self._owes_pong = True
            else:
                await self._socket.send_text(_PONG)
            return
        action = said.action or said.aid
        require(action, Reason.MALFORMED)
        require(not self._visitor.tv, Reason.NOT_YOURS)
        # A socket sets no cookie, so what it took without one would be nobody's when it closed.
        require(self._visitor.known, Reason.NEEDS_COOKIE)
        if reactions.is_asked_for(action):
            await self._react(action)
        else:
            decide = forms.act(action, said.version, self._visitor.utc_offset)
            decide = once.tap(decide, said.nonce, said.version)
            await self._live.apply(self._visitor.device, decide)

    async def _react(self, action: str) -> None:
        if not self._live.room.reactions:
            # A no counts only if it comes from the newest position.
            await self._live.reread()
        try:
            reacting.react(self._socket, self._live, action)
        except RefusalError as refusal:
            # A child who keeps tapping has done nothing wrong.
            if refusal.reason is not Reason.TOO_MANY_REACTIONS:
                raise
