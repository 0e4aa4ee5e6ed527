"""A relay on loopback between a phone and the server, which can fail as a home network does."""

import contextlib
import re
import select
import socket
import threading
from typing import Literal, Self

from harness.ports import LOOPBACK
from harness.server import Server

_REQUEST = re.compile(rb"(?:GET|HEAD|POST) (\S+) HTTP/1\.1\r\n")
_PONG = b'{"pong":1}'

Sockets = Literal["work", "hang", "open dead", "are cut", "are cut if compressed"]


class WiFi:
    def __init__(self, server: Server) -> None:
        self._server_port = server.port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self.downloaded = 0
        """Bytes, from the server to the phone."""
        self.requests: list[str] = []
        """The address of each, a socket's too."""
        self.sockets: Sockets = "work"
        """What becomes of new websockets. One that is cut is cut after its first pong."""
        self._fates: dict[socket.socket, Sockets] = {}
        """By the server's end of each websocket."""
        self._unheard: set[socket.socket] = set()
        self._lock = threading.Lock()
        self._peers: dict[socket.socket, socket.socket] = {}
        self._lost: list[socket.socket] = []
        self._up = self._running = True
        self._thread = threading.Thread(target=self._relay, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._running = False
        self._thread.join()
        for end in [self._listener, *self._peers, *self._lost]:
            end.close()

    def drop(self) -> None:
        """Silence, with no close. Connections made before `restore` stay silent for ever."""
        with self._lock:
            self._up = False
            self._lost += self._peers
            self._peers.clear()

    def restore(self) -> None:
        self._up = True

    def kill_sockets(self, *, taps_arrive: bool = False) -> None:
        """The open websockets stay open, and bring nothing more to the phone."""
        with self._lock:
            for far in self._fates.keys() & self._peers.keys():
                self._unheard |= {far} if taps_arrive else {far, self._peers[far]}

    def hang_up(self) -> None:
        """Closes every connection in good order, as a proxy does when it is reloaded."""
        with self._lock:
            for end in self._peers:
                with contextlib.suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def _relay(self) -> None:
        while self._running:
            with self._lock:
                ends = [self._listener, *self._peers]
            readable = select.select(ends, [], [], 0.05)[0]
            with self._lock:
                for end in readable:
                    if end is self._listener:
                        self._accept()
                    elif end in self._peers:
                        self._pass_on(end)

    def _accept(self) -> None:
        near, _address = self._listener.accept()
        if self._up:
            far = socket.create_connection((LOOPBACK, self._server_port))
            self._peers |= {near: far, far: near}
        else:
            self._lost.append(near)

    def _pass_on(self, end: socket.socket) -> None:
        with contextlib.suppress(OSError):
            if data := end.recv(1 << 16):
                self.downloaded += len(data) * (end.getpeername()[1] == self._server_port)
                if request := _REQUEST.match(data):
                    self.requests.append(request[1].decode())
                    if b"upgrade: websocket" in data.lower():
                        self._fates[self._peers[end]] = self.sockets
                if self._forward(end, data):
                    return
        other = self._peers.pop(end)
        del self._peers[other]
        end.close()
        other.close()

    def _forward(self, end: socket.socket, data: bytes) -> bool:
        """Says whether the connection goes on."""
        fate = self._fates.get(end)
        if end in self._unheard or fate == "hang":
            return True
        if fate == "open dead":
            data = b"".join(data.partition(b"\r\n\r\n")[:2])
            self._unheard |= {end, self._peers[end]}
        elif fate == "are cut if compressed":
            fate = self._fates[end] = "are cut" if b"permessage-deflate" in data else "work"
        self._peers[end].sendall(data)
        return not (fate == "are cut" and _PONG in data)
