"""uvicorn's websocket protocol, made safe from a client that does not read."""

import asyncio
import socket
from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.web.socket_compression import LongMessages

KERNEL_BUFFER = 64 * 1024
_EXTENSIONS = (LongMessages(),)


class SocketProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = _EXTENSIONS
        # Left alone, the kernel would keep megabytes of old positions for each such client.
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER)

    def pause_writing(self) -> None:
        """The buffers are full. A polite close would wait behind them for ever, and a page that
        is still alive reconnects and gets the newest position. So no send ever has to wait."""
        self.close_sent = True
        self.transport.abort()

    def handle_ping(self) -> None:
        if not self.transport.is_closing():
            super().handle_ping()

    async def send(self, message: Any) -> None:
        # After closing a socket itself, uvicorn would take our next message for a fault of ours.
        if self.close_sent or self.transport.is_closing():
            raise ClientDisconnected
        await super().send(message)
