"""Sends each message as its difference from the one before, in a way that every browser reads.

It is the websocket's own deflate, in which the page remembers what it has been sent. A compressor
kept for each socket would triple its memory, so each message gets a new one, with the last message
as its dictionary. Sockets that see the same then share both the work and the memory.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

from websockets.extensions.base import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import TEXT, Frame
from websockets.typing import ExtensionParameter

SHORTEST = 100
"""Bytes. A heartbeat goes as it is, and the last position stays the dictionary."""
LONG = 12_000
"""A lobby is rare, and worth more effort than a move."""
PADDED_TO = 1024
"""A message with a secret is a multiple of this, so that its size tells nothing of the secret."""
_STORED_BLOCK = struct.Struct("<BHH")


class Differences(PerMessageDeflate):
    def __init__(self, agreed: PerMessageDeflate) -> None:
        super().__init__(True, True, agreed.remote_max_window_bits, agreed.local_max_window_bits)
        self.secret = False
        """Whether the next message holds one."""
        self._remembers = not agreed.local_no_context_takeover
        self._last = b""
        self._last_was_secret = False

    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not TEXT or len(frame.data) < SHORTEST:
            return frame
        # A secret must not shorten a message that is not padded.
        last = self._last if self._remembers and self.secret >= self._last_was_secret else b""
        packed, self._last = _packed(bytes(frame.data), last, self.local_max_window_bits)
        self._last_was_secret = self.secret
        if self.secret:
            count = -(len(packed) + _STORED_BLOCK.size + 1) % PADDED_TO
            packed += _STORED_BLOCK.pack(0, count, count ^ 0xFFFF) + b" " * count + b"\0"
            self._last += b" " * count
            return Frame(TEXT, packed, rsv1=True)
        # The page adds the end of the closing empty block itself.
        return Frame(TEXT, packed[:-4], rsv1=True)


@lru_cache(maxsize=4)
def _packed(message: bytes, last: bytes, window_bits: int) -> tuple[bytes, bytes]:
    """With the message again, so that a table's sockets keep one copy of it."""
    level = 6 if len(message) > LONG else 3
    packer = zlib.compressobj(level, zlib.DEFLATED, -window_bits, 5, zdict=last)
    return packer.compress(message) + packer.flush(zlib.Z_SYNC_FLUSH), message


class OfferOfDifferences(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        super().__init__(client_no_context_takeover=True)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        return answer, Differences(agreed)
