"""Runs the application under uvicorn."""

import socket
from contextlib import suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

LARGEST_MESSAGE = 16 * 1024


def run(sockets: list[socket.socket], workers: int) -> None:
    config = uvicorn.Config(
        "app.web.application:create_app",
        factory=True,
        workers=workers,
        # At any lower level uvicorn logs each socket's path, and that is a room's key.
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=LARGEST_MESSAGE,
        # Compression would triple a socket's memory, for messages that are small already.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=10,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets).run()
        else:
            uvicorn.Server(config).run(sockets)
