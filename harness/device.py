"""A browser without the browser: cookies, forms and the socket, on the public surface only."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

import httpx
from websockets.sync.client import ClientConnection, connect

from harness.screen import Screen
from harness.server import Server, client
from harness.waiting import PATIENCE

_likely_versions: dict[str, int] = {}
"""By a room's link."""


class Device:
    """Remembers its room. Methods that send a form give the response, and judge nothing."""

    def __init__(self, server: Server, language: str | None = None) -> None:
        self.server = server
        self.link = ""
        """The room's path, such as /r/abc."""
        headers = {"Accept-Language": language} if language else {}
        self._stack = ExitStack()
        self.http = self._stack.enter_context(client(base_url=server.url, headers=headers))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._stack.close()

    def open_room(self, name: str = "", game: str = "raz-dva") -> Self:
        response = self.http.post("/rooms", data={"game": game, "name": name})
        assert response.status_code == 303, response.text
        self.link = response.headers["location"]
        return self

    def open_house(self, house: str, name: str) -> Self:
        response = self.http.post("/houses", data={"house": house, "name": name})
        assert response.status_code == 303, response.text
        self.link = response.headers["location"]
        return self

    def upload(self, file: bytes) -> httpx.Response:
        """Goes into the house, if the file makes one."""
        response = self.http.post("/houses/import", files={"file": ("house.json", file)})
        self.link = response.headers.get("location", self.link)
        return response

    def get(self, page: str) -> httpx.Response:
        return self.http.get(f"{self.link}/{page}")

    def post(self, form: str, **fields: object) -> httpx.Response:
        return self.http.post(f"{self.link}/{form}", data=fields)

    def visit(self, link: str) -> Self:
        self.link = link
        self.look()
        return self

    def look(self) -> Screen:
        response = self.http.get(self.link)
        assert response.status_code == 200, response.text
        return Screen(response.text)

    def join(self, name: str = "", **fields: str) -> httpx.Response:
        return self.post("join", name=name, **fields)

    def act(self, action: str, version: int | str | None = None) -> httpx.Response:
        """In the present position, unless a version says otherwise."""
        version = self.look().version if version is None else version
        return self.post("act", action=action, version=version)

    def do(self, *actions: str) -> Self:
        """Actions that must succeed. It guesses the version, as a look costs more than the action,
        and a wrong guess is answered with the present position."""
        for action in actions:
            version = _likely_versions.get(self.link, 0)
            response = self.act(action, version)
            if response.status_code == 409 and (screen := Screen(response.text)).has("#room"):
                response = self.act(action, version := screen.version)
            assert response.status_code == 303, (action, Screen(response.text))
            _likely_versions[self.link] = version + 1
        return self

    def connect(self, *, tv: bool = False, **headers: str) -> "Socket":
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        language = self.http.headers.get("Accept-Language", "")
        own = {"Cookie": cookies, "Accept-Language": language, "Origin": self.server.url}
        connection = connect(
            f"{self.server.url.replace('http', 'ws', 1)}{self.link}/ws{tv * '?tv'}",
            additional_headers={name: text for name, text in (own | headers).items() if text},
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
            close_timeout=1,
        )
        return Socket(self._stack.enter_context(connection))


class Socket:
    """`screen` is the latest message with a room that the test has read."""

    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.until(lambda _screen: True)

    def send(self, action: str, version: int | None = None) -> None:
        version = self.screen.version if version is None else version
        self.connection.send(json.dumps({"action": action, "version": str(version)}))

    def until(self, condition: Callable[[Screen], object]) -> Screen:
        """Reads on to the next room that meets the condition."""
        deadline = time.monotonic() + PATIENCE
        while True:
            screen = Screen(self.connection.recv(deadline - time.monotonic(), decode=True))
            if screen.has("#room"):
                self.screen = screen
                if condition(screen):
                    return screen

    def at(self, version: int) -> Screen:
        """That position or a later one, reading on only if need be."""
        if self.screen.version < version:
            self.until(lambda screen: screen.version >= version)
        return self.screen

    def refusal(self) -> Screen:
        return self.until(lambda screen: screen.notice)

    def ping(self) -> None:
        """Waits for the pong, by when all that was sent before has been dealt with."""
        self.connection.send(json.dumps({"ping": 1}))
        while not (message := self.connection.recv(PATIENCE, decode=True)).startswith("{"):
            if (screen := Screen(message)).has("#room"):
                self.screen = screen
        assert json.loads(message) == {"pong": 1}
