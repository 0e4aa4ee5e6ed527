"""Windows' accept loop: asyncio's real loop class, over a mock of what only Windows has."""

import asyncio
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from unittest.mock import Mock

import pytest

from app.server import accepting

GIVEN_UP = OSError(22, "The specified network name is no longer available")


def serve(mend, *outcomes) -> tuple[list[str], bool]:
    """Who was served after these outcomes of accepting, and whether the listener is still open."""
    coming, served = list(outcomes), []

    def accept(_listener):
        future = loop.create_future()
        if coming and isinstance(coming[0], OSError):
            future.set_exception(coming.pop(0))
        elif coming:
            future.set_result((coming.pop(0), ("127.0.0.1", 1)))
        else:
            idle.set()
        return future

    async def run():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server = await loop.create_server(asyncio.Protocol, sock=listener)
            await asyncio.wait_for(idle.wait(), 30)
            still_open = listener.fileno() != -1
            server.close()
        return served, still_open

    idle = asyncio.Event()
    loop = BaseProactorEventLoop(mend(Mock(accept=accept, select=lambda _timeout: [])))
    loop._make_socket_transport = lambda connection, *_rest, **_more: served.append(connection)
    loop.set_exception_handler(lambda _loop, _context: idle.set())
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        return runner.run(run())


def test_phones_are_served_after_one_has_given_up():
    outcomes = "Máma", GIVEN_UP, ConnectionAbortedError(), "Pepa"
    assert serve(accepting.keep_accepting, *outcomes) == (["Máma", "Pepa"], True)


def test_asyncio_alone_still_closes_the_listener():
    """Once this fails on every Python that we support, app/server/accepting.py can go."""
    assert serve(lambda proactor: proactor, "Máma", GIVEN_UP, "Pepa") == (["Máma"], False)


@pytest.mark.parametrize(
    ("platform", "workers", "loop"),
    [("win32", 1, "app.server.accepting:windows_loop"), ("win32", 2, "auto"), ("linux", 1, "auto")],
)
def test_the_mended_loop_replaces_only_the_faulty_one(monkeypatch, platform, workers, loop):
    monkeypatch.setattr(sys, "platform", platform)
    assert accepting.loop_for(workers) == loop
