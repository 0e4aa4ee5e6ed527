"""A room's socket: taps come in, and positions go out."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from app.live.table import Table, Watcher
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Device
from app.store.database import DatabaseError
from app.web import forms
from app.web.feed import Feed
from app.web.refusals import NO_DATABASE, Answer, answer_to
from app.web.site import site_of
from app.web.visitors import Visitor, visitor_of

SEND_PATIENCE = 10
"""Seconds that a socket may stay too full to write to."""
ONLOOKER: Device = "onlooker"
GONE = 4404
TRY_LATER = 1013

router = APIRouter()


@router.websocket("/r/{token}/ws")
async def room_socket(socket: WebSocket, token: str) -> None:
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            table = await site_of(socket).hall.table(token, fresh=True)
        except RefusalError as refusal:
            await socket.close(GONE, site_of(socket).pages.say(socket, answer_to(refusal)))
        except DatabaseError:
            await socket.close(TRY_LATER)
        else:
            await Line(socket, table).serve()


def _present_as(visitor: Visitor) -> Device:
    """A shared screen keeps the room open, but does not say that its owner is at the table."""
    return visitor.device if visitor.known and not visitor.tv else ONLOOKER


class Line:
    """Listening and sending are separate tasks, so a slow reader holds up nobody's tap."""

    __slots__ = ("_owes_pong", "_refusal", "_socket", "_table", "_visitor", "_watcher")

    def __init__(self, socket: WebSocket, table: Table) -> None:
        self._socket = socket
        self._table = table
        self._visitor = visitor_of(socket)
        self._watcher = Watcher(_present_as(self._visitor))
        self._refusal: Answer | None = None
        self._owes_pong = False

    async def serve(self) -> None:
        self._table.watch(self._watcher)
        listening = asyncio.create_task(self._listen())
        listening.add_done_callback(lambda _task: self._watcher.news.set())
        try:
            with suppress(TimeoutError, WebSocketDisconnect):
                await self._send(listening)
        finally:
            self._table.watchers.discard(self._watcher)
            # The listener is never cancelled in a tap: a commit that has begun is seen through.
            async with self._table.idle():
                listening.cancel()
        with suppress(asyncio.CancelledError):
            await listening

    async def _send(self, listening: asyncio.Task[None]) -> None:
        pages = site_of(self._socket).pages
        feed = Feed(self._table, pages.screens[self._visitor.language], self._visitor)
        while await self._watcher.news.wait() and not listening.done():
            self._watcher.news.clear()
            async with asyncio.timeout(SEND_PATIENCE):
                if self._table.gone or self._table.room.deleted:
                    return await self._socket.close(GONE)
                if self._owes_pong:
                    self._owes_pong = False
                    await self._socket.send_text('{"pong":1}')
                refusal, self._refusal = self._refusal, None
                if message := feed.next(pages.say(self._socket, refusal)):
                    await self._socket.send_text(message)
        return None

    async def _listen(self) -> None:
        await self._table.greet(self._watcher.device)
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                await self._take(forms.read_message(message.get("text") or b""))
            except RefusalError as refusal:
                self._refusal = answer_to(refusal)
            except DatabaseError:
                self._refusal = NO_DATABASE
            self._watcher.news.set()

    async def _take(self, said: forms.Said) -> None:
        if said.ping is not None:
            self._owes_pong, self._watcher.heard_at = True, time.time()
            return
        require(said.action, Reason.MALFORMED)
        require(not self._visitor.tv, Reason.NOT_YOURS)
        await self._table.apply(self._visitor.device, forms.act(said.action, said.version))
