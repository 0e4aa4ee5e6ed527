"""A thousand devices in one event loop. `Device` would need a thread for each, and httpx would
take more of the machine than the server does."""

import asyncio
import gzip
import json
import resource
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

import httptools
from websockets.asyncio.client import ClientConnection, connect

from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.server import Server
from harness.waiting import PATIENCE

T = TypeVar("T")

CROWDS_PATIENCE = 10 * PATIENCE
"""Seconds. The last in a crowd waits for all the others."""


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Tablet:
    """Every request has a connection of its own, as after a restart."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.cookie = ""
        self.link = ""
        self.screen = Screen("")
        """The latest page, poll's answer or message."""
        self.socket: ClientConnection | None = None
        self._seen = ""

    async def ask(self, path: str, **form: object) -> Answer:
        """A POST if there is a form, and otherwise a GET. It judges nothing."""
        body = urlencode(form)
        head = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: {LOOPBACK}:{self.server.port}",
            f"Cookie: {self.cookie}",
            "Accept-Encoding: gzip",
            "Connection: close",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        reader, writer = await asyncio.open_connection(LOOPBACK, self.server.port)
        try:
            writer.write("\r\n".join([*head, "", body]).encode())
            answer = _Reader().read(await reader.read())
        finally:
            writer.close()
        self.cookie = answer.headers.get("set-cookie", self.cookie).partition(";")[0]
        return answer

    async def send(self, path: str, **form: object) -> str:
        """A form that must be taken. Gives where it leads."""
        answer = await self.ask(path, **form)
        assert answer.status == 303, (path, answer.status, Screen(answer.text).notice)
        return answer.headers["location"]

    async def open(self, path: str) -> None:
        """Follows where it is sent, as a browser does."""
        while (answer := await self.ask(path)).status == 303:
            path = answer.headers["location"]
        assert answer.status == 200, (path, answer.status, Screen(answer.text).notice)
        self.link, self.screen = path, Screen(answer.text)
        self._seen = "".join(self.screen.values("#door", "data-seen"))

    async def poll(self) -> None:
        answer = await self.ask(f"{self.link}/poll", seen=self._seen)
        assert answer.status in (200, 204), (answer.status, Screen(answer.text).notice)
        if answer.status == 200:
            self.screen = Screen(answer.text)
            (self._seen,) = self.screen.values("*", "data-seen")

    async def connect(self) -> None:
        """A refusal closes the socket, which raises."""
        self.socket = await connect(
            f"ws://{LOOPBACK}:{self.server.port}{self.link}/ws",
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            max_queue=None,
            open_timeout=None,
            ping_interval=None,
        )
        self.screen = Screen(await self.socket.recv(decode=True))

    def hang_up(self) -> None:
        if self.socket:
            self.socket.transport.abort()
        self.socket, self._seen = None, ""

    async def until(self, condition: Callable[[Screen], object]) -> Screen:
        """By its socket if it has one, and otherwise by polling."""
        while not condition(screen := self.screen):
            if self.socket:
                self.screen = Screen(await self.socket.recv(decode=True))
            else:
                await self.poll()
        return screen

    async def tap(self, action: str) -> None:
        form = {"action": action, "version": str(self.screen.version)}
        if self.socket:
            await self.socket.send(json.dumps(form))
        else:
            await self.send(f"{self.link}/act", **form)

    async def play_until(self, version: int) -> None:
        """Raz dva, with right answers."""
        while (screen := self.screen).version < version:
            if _may_move(screen):
                await self.tap(screen.right_action)
                await self.until(lambda now, then=screen: now.version > then.version)
            else:
                await self.until(lambda now: _may_move(now) or now.version >= version)


class _Reader:
    def __init__(self) -> None:
        self._headers, self._body = dict[str, str](), b""

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers.setdefault(name.decode().lower(), value.decode())

    def on_body(self, part: bytes) -> None:
        self._body += part

    def read(self, data: bytes) -> Answer:
        parser = httptools.HttpResponseParser(self)
        parser.feed_data(data)
        body = gzip.decompress(self._body) if "content-encoding" in self._headers else self._body
        return Answer(parser.get_status_code(), self._headers, body.decode())


async def together(deeds: Iterable[Awaitable[T]]) -> list[T]:
    return await asyncio.wait_for(asyncio.gather(*deeds), CROWDS_PATIENCE)


@asynccontextmanager
async def crowd(server: Server, size: int) -> AsyncIterator[list[Tablet]]:
    """Devices on one address, with no cookies yet."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 3 * size), hard))
    tablets = [Tablet(server) for _ in range(size)]
    try:
        yield tablets
    finally:
        for tablet in tablets:
            tablet.hang_up()
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def _may_move(screen: Screen) -> bool:
    return any(action.startswith(("roll", "answer:", "lay:", "hop")) for action in screen.actions)
