"""Runs the application under uvicorn."""

import socket
import sys
from contextlib import suppress

import uvicorn
from uvicorn.supervisors import Multiprocess

from app.settings import Settings
from app.web.limits import LARGEST_MESSAGE
from app.web.wire import Wire


def run(settings: Settings, sockets: list[socket.socket], workers: int) -> None:
    _allow_many_sockets()
    config = uvicorn.Config(
        "app.web.application:create_app",
        factory=True,
        workers=workers,
        # At any lower level uvicorn logs each socket's path, and that is a room's key.
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        ws=Wire,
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


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is only a default, which a process may raise."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
