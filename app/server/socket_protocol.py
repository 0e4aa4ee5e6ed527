"""uvicorn's websocket protocol, with our compression. It cuts off a slow reader."""

import asyncio
import socket
from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

from app.server.socket_compression import Differences, OfferOfDifferences, uncompressed

LARGEST_MESSAGE = 16 * 1024
KERNEL_BUFFER = 64 * 1024
_EXTENSIONS = (OfferOfDifferences(),)


class SocketProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # By default the kernel would keep megabytes of old positions for a slow reader.
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)

    def handle_connect(self, event: Request) -> None:
        """A page whose compressed sockets are cut asks for a `plain` one."""
        plain = "plain" in event.path.partition("?")[2].split("&")
        self.conn.available_extensions = () if plain else _EXTENSIONS
        super().handle_connect(event)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser refers back to its connection, so only the garbage collector would free them.
        self.conn.parser.close()

    def pause_writing(self) -> None:
        """The buffers are full. A polite close would wait behind them for ever, and a page that
        is still alive reconnects and gets the newest position. So no send ever has to wait."""
        self.close_sent = True
        self.transport.abort()

    def handle_ping(self) -> None:
        if not self.transport.is_closing():
            super().handle_ping()

    async def send(self, message: Any) -> None:
        """A position has the extra key `secret`. Only those are compressed, so a heartbeat leaves
        the last one as the dictionary."""
        # After closing a socket itself, uvicorn would take our next message for a fault of ours.
        if self.close_sent or self.transport.is_closing():
            raise ClientDisconnected
        if message["type"] != "websocket.send":
            return await super().send(message)
        for extension in self.conn.extensions if "secret" in message else ():
            if isinstance(extension, Differences):
                frame = extension.framed(message["text"], secret=message["secret"])
                return self.transport.write(frame)
        return self.transport.write(uncompressed(message["text"]))
