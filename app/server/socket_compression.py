"""Sends each message as its difference from the one before, in a way that every browser reads.

It is the websocket's own deflate, in which the page remembers what it has been sent. A compressor
kept for each socket would triple its memory, so each message gets a new one, with the last message
as its dictionary. Sockets that see the same then share both the work and the memory.
"""

import struct
import zlib
from collections import deque
from collections.abc import Sequence

from websockets.extensions.base import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.typing import ExtensionParameter

LONG = 12_000
"""A lobby is rare, and worth more effort than a move."""
PADDED_TO = 1024
"""A message with a secret is a multiple of this, so that its size tells nothing of the secret."""
_STORED_BLOCK = struct.Struct("<BHH")
_TEXT, _COMPRESSED_TEXT = 0x81, 0xC1
_latest = deque[tuple[object, tuple[bytes, bytes]]](maxlen=4)
"""A table's sockets are sent to one after another."""


class Differences(PerMessageDeflate):
    def __init__(self, agreed: PerMessageDeflate) -> None:
        super().__init__(True, True, agreed.remote_max_window_bits, agreed.local_max_window_bits)
        self._remembers = not agreed.local_no_context_takeover
        self._last = b""
        self._last_was_secret = False

    def framed(self, text: str, *, secret: bool) -> bytes:
        """The message as it goes on the wire."""
        # A secret must not shorten a message that is not padded.
        last = self._last if self._remembers and secret >= self._last_was_secret else b""
        asked = (text, last, self.local_max_window_bits, secret)
        answer = next((answer for known, answer in _latest if known == asked), None)
        if answer is None:
            _latest.appendleft((asked, answer := _framed(*asked)))
        frame, self._last = answer
        self._last_was_secret = secret
        return frame


def _framed(text: str, last: bytes, window_bits: int, secret: bool) -> tuple[bytes, bytes]:
    """With what the page will have unpacked, of which a table's sockets keep one copy."""
    message = text.encode()
    level = 6 if len(message) > LONG else 3
    packer = zlib.compressobj(level, zlib.DEFLATED, -window_bits, 5, zdict=last)
    packed = packer.compress(message) + packer.flush(zlib.Z_SYNC_FLUSH)
    if not secret:
        # The page adds the end of the closing empty block itself.
        return _with_header(packed[:-4]), message
    count = -(len(packed) + _STORED_BLOCK.size + 1) % PADDED_TO
    padding = _STORED_BLOCK.pack(0, count, count ^ 0xFFFF) + b" " * count + b"\0"
    return _with_header(packed + padding), message + b" " * count


def uncompressed(text: str) -> bytes:
    return _with_header(text.encode(), _TEXT)


def _with_header(packed: bytes, kind: int = _COMPRESSED_TEXT) -> bytes:
    """RFC 6455, section 5.2. websockets would frame the same bytes anew for each socket."""
    if len(packed) < 126:
        return struct.pack("!BB", kind, len(packed)) + packed
    if len(packed) < 2**16:
        return struct.pack("!BBH", kind, 126, len(packed)) + packed
    return struct.pack("!BBQ", kind, 127, len(packed)) + packed


class OfferOfDifferences(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        super().__init__(client_no_context_takeover=True)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        return answer, Differences(agreed)
