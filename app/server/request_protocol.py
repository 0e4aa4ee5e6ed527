"""uvicorn's HTTP protocol, safe from a client that sends too much, or stops half way.
docs/settings.md lists these figures."""

import asyncio
from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

LARGEST_HEAD = 64 * 1024
"""The address and the headers. Cookies of the host's other sites come along too."""
SLOWEST = 500
"""Bytes a second. So many make up for one second of waiting."""
WAIT_FOR_A_REQUEST = 30.0
WAIT_FOR_A_READER = 300.0
"""Longer, because the system's buffers hide a slow reader's progress."""
WAIT_AT_A_STOP = 1.0
LOOK_EVERY = 5.0


class RequestProtocol(HttpToolsProtocol):
    """Checks a connection's progress on one repeating timer, so a quick request costs no timer."""

    _is_arriving = True
    """Whether we wait for a request or the rest of one. Between requests, uvicorn's own timer
    runs."""
    _is_stopping = False
    _head = 0
    """Bytes since the parser last got anywhere. The trailers of a chunked body count too."""
    _received = _unsent = 0
    _waited = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(LOOK_EVERY, self._look)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade()
        # The parser refers back to us, and `connection_lost` will go to the socket's protocol.
        self.parser = None  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        # Even an empty line, which begins no request, stops the keep-alive timer.
        self._is_arriving = True
        while data and self.parser and not self.transport.is_closing():
            allowed = LARGEST_HEAD - self._head
            piece, data = data[:allowed], data[allowed:]
            self._head += len(piece)
            super().data_received(piece)
            if self._head == LARGEST_HEAD:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def on_message_begin(self) -> None:
        self._is_arriving = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head, self._waited = 0, 0.0
        # After a refusal that came before the body's end, no keep-alive timer is left.
        self._is_arriving = bool(self.cycle and self.cycle.response_complete)
        super().on_message_complete()

    def shutdown(self) -> None:
        """Finishes the request that is being worked on, but waits for no slow client."""
        super().shutdown()
        self._is_stopping = True
        self._timer.cancel()
        self._timer = self.loop.call_later(WAIT_AT_A_STOP, self._look)

    def _look(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        moved = self._received + abs(unsent - self._unsent)
        self._received, self._unsent = 0, unsent
        if unsent or self._waits_for_a_request():
            self._waited = max(self._waited + LOOK_EVERY - moved / SLOWEST, 0)
            longest = WAIT_FOR_A_READER if unsent else WAIT_FOR_A_REQUEST
            if self._is_stopping or self._waited >= longest:
                # No 408 is sent: a browser that opened the connection in advance might show it.
                return self.transport.abort()
        else:
            self._waited = 0.0
        pause = WAIT_AT_A_STOP if self._is_stopping else LOOK_EVERY
        self._timer = self.loop.call_later(pause, self._look)
        return None

    def _waits_for_a_request(self) -> bool:
        """Time in which we hold the client back does not count, unless the server is stopping."""
        held_back = self.flow.read_paused or (self.cycle and self.cycle.waiting_for_100_continue)
        return self._is_arriving and (self._is_stopping or not held_back)

    def _refuse(self, status: HTTPStatus) -> None:
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\nconnection: close\r\n"
        self.transport.write(f"{head}content-length: 0\r\n\r\n".encode())
        self.transport.close()
