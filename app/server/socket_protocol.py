"""uvicorn's websocket protocol, made thrifty, and safe from a client that does not read."""

import asyncio
import socket
from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from app.server.socket_compression import Differences, OfferOfDifferences

LARGEST_MESSAGE = 16 * 1024
KERNEL_BUFFER = 64 * 1024
_EXTENSIONS = (OfferOfDifferences(),)


class SocketProtocol(WebSocketsSansIOProtocol):
    _has_spoken = False
    """Since the last ping was due."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = _EXTENSIONS
        # Left alone, the kernel would keep megabytes of old positions for each such client.
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # It refers back to its connection, and the two would wait for the collector.
        self.conn.parser.close()

    def pause_writing(self) -> None:
        """The buffers are full. A polite close would wait behind them for ever, and a page that
        is still alive reconnects and gets the newest position. So no send ever has to wait."""
        self.close_sent = True
        self.transport.abort()

    def handle_ping(self) -> None:
        if not self.transport.is_closing():
            super().handle_ping()

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading after each message, at two system calls. From the second one that
        waits is soon enough."""
        self._has_spoken = True
        if self.read_paused or not self.queue.empty():
            return super().send_receive_event_to_app()
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False
        return None

    def send_keepalive_ping(self) -> None:
        """A page's own heartbeat says as much."""
        has_spoken, self._has_spoken = self._has_spoken, False
        return self.schedule_ping() if has_spoken else super().send_keepalive_ping()

    async def send(self, message: Any) -> None:
        """A text may be marked as `secret`."""
        # After closing a socket itself, uvicorn would take our next message for a fault of ours.
        if self.close_sent or self.transport.is_closing():
            raise ClientDisconnected
        if message.get("text") is None or self.conn.state is not OPEN:
            await super().send(message)
            if message["type"] == "websocket.accept":
                # They would stay for as long as the socket, and be an eighth of its memory.
                self.request.headers.clear()
                self.response.headers.clear()
            return None
        for extension in self.conn.extensions:
            if isinstance(extension, Differences):
                extension.secret = message.get("secret", False)
        self.conn.send_text(message["text"].encode())
        return self.transport.write(b"".join(self.conn.data_to_send()))
