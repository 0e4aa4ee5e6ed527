"""Stands in for Docker's DNS, on loopback: any name has the addresses in a list."""

import socket
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from socketserver import DatagramRequestHandler, UDPServer

from harness.ports import LOOPBACK

HEADER = 12
AN_ANSWER = 0x8580
# The name is a pointer to the question's. Then type A, class IN, no time to live, four bytes.
RECORD = struct.pack("!HHHIH", 0xC000 + HEADER, 1, 1, 0, 4)


@contextmanager
def resolving_to(addresses: list[str]) -> Iterator[int]:
    """Gives its port."""

    class Answer(DatagramRequestHandler):
        def handle(self) -> None:
            query = self.rfile.read()
            question = query[HEADER : query.index(0, HEADER) + 5]
            records = [RECORD + socket.inet_aton(address) for address in addresses]
            header = query[:2] + struct.pack("!5H", AN_ANSWER, 1, len(records), 0, 0)
            self.wfile.write(b"".join([header, question, *records]))

    with UDPServer((LOOPBACK, 0), Answer) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
