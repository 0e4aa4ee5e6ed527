"""One run of `cloudflared`, which is one quick tunnel with one address."""

import asyncio
import os
import re
import socket
import subprocess
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

from app.server import child_process

LOOPBACK = "127.0.0.1"
LONGEST_ANSWER = 5.0

# The address stands alone in a box. Other lines name the terms of use, and Cloudflare's API.
_ADDRESS = re.compile(r"\|\s+https://([a-z0-9.-]+(?::\d+)?)\s+\|")
_CONNECTED = "Registered tunnel connection"
_TIME_AND_LEVEL = re.compile(r"^\d\S+ [A-Z]{3} ")
# Its own variables could name another tunnel or a log file, and ours hold the database's password.
# A packed app's libraries would not suit the shell.
_WITHHELD = ("TUNNEL_", "USTOLU_", "PGPASSWORD", "LD_LIBRARY_PATH")


class Run:
    def __init__(self, process: subprocess.Popen[bytes], metrics_port: int) -> None:
        self.host = ""
        self.complaint = ""
        """Its last line before it connected. Later lines may quote a request, and so a room's
        link."""
        self._process = process
        self._metrics_port = metrics_port
        self._has_connected = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    async def is_connected(self) -> bool:
        """Asks cloudflared's `/ready`, which answers 503 while it reconnects with the same
        address."""
        try:
            async with asyncio.timeout(LONGEST_ANSWER):
                reader, writer = await asyncio.open_connection(LOOPBACK, self._metrics_port)
                with closing(writer):
                    writer.write(b"GET /ready HTTP/1.0\r\n\r\n")
                    connected = b" 200 " in await reader.readline()
        except ConnectionRefusedError:
            connected = self._has_connected and not self.has_ended
        except OSError:
            connected = False
        if connected:
            self._has_connected, self.complaint = True, ""
        return connected and bool(self.host)

    async def wait_for_its_output(self) -> None:
        await asyncio.to_thread(self._reader.join, LONGEST_ANSWER)

    def _read(self) -> None:
        """Reads all its output, or a full pipe would stop the tunnel."""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in (raw.decode(errors="replace").strip() for raw in lines):
                if not self.host and (address := _ADDRESS.search(line)):
                    self.host = address[1]
                elif _CONNECTED in line:
                    self._has_connected, self.complaint = True, ""
                elif line and not self._has_connected:
                    self.complaint = _TIME_AND_LEVEL.sub("", line)[:300]


@contextmanager
def running(program: str, port: int) -> Iterator[Run]:
    """A tunnel to that port on loopback."""
    with socket.create_server((LOOPBACK, 0)) as free:
        metrics_port = free.getsockname()[1]
    command = [
        *(program, "tunnel"),
        # The user's own config.yml would take the place of --url, and may lead to other services.
        *("--config", os.devnull),
        # An update would restart it with another address, as a process that is not ours.
        "--no-autoupdate",
        # Where UDP is blocked, it would try QUIC for longer than we wait for a tunnel.
        *("--protocol", "http2"),
        *("--metrics", f"{LOOPBACK}:{metrics_port}"),
        *("--url", f"http://{LOOPBACK}:{port}"),
    ]
    env = {name: text for name, text in os.environ.items() if not name.startswith(_WITHHELD)}
    with child_process.running(command, env) as process:
        yield Run(process, metrics_port)
