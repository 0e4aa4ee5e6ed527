"""Runs the application under uvicorn."""

import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network, ip_network

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from app.server import accepting, open_files, signals
from app.server.request_protocol import RequestProtocol
from app.server.socket_protocol import LARGEST_MESSAGE, SocketProtocol
from app.settings import Settings

BACKLOG = 4096
"""Connections that wait to be accepted. After a restart, a school brings two for each device."""


Factory = Callable[[Callable[[], None]], ASGIApp]
"""Makes a worker's application, given a way to stop the whole server."""


def run(factory: Factory, settings: Settings, sockets: list[socket.socket], workers: int) -> None:
    open_files.allow_many()
    signals.stop_as_on_ctrl_c()
    stop = signals.stop_from_a_worker() if workers > 1 else signals.stop_this_process
    config = uvicorn.Config(
        partial(_worker, factory, stop),
        factory=True,
        workers=workers,
        loop=accepting.loop_for(workers),
        backlog=BACKLOG,
        # At any lower level uvicorn logs each socket's path, and that is a room's key.
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=_in_both_spellings(settings.trusted_proxies),
        http=RequestProtocol,
        ws=SocketProtocol,
        ws_max_size=LARGEST_MESSAGE,
        # SocketProtocol brings its own compression.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=10,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            # It would restart its workers on SIGHUP, also under `nohup`, and ignore SIGQUIT.
            with signals.handlers_kept():
                supervisor = Multiprocess(config, sockets)
            supervisor.run()
        else:
            uvicorn.Server(config).run(sockets)


def _in_both_spellings(proxies: str) -> list[str]:
    """To a server on `::`, a proxy at 127.0.0.1 comes from ::ffff:127.0.0.1."""
    networks = [ip_network(each) for each in proxies.split(",") if each]
    mapped = [
        f"::ffff:{network.network_address}/{96 + network.prefixlen}"
        for network in networks
        if isinstance(network, IPv4Network)
    ]
    return [*map(str, networks), *mapped]


def _worker(factory: Factory, stop: Callable[[], None]) -> ASGIApp:
    """A terminal's signals go to each worker too."""
    signals.stop_as_on_sigterm()
    return factory(stop)
