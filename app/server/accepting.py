"""Windows' event loop, mended so that it goes on accepting connections.

When a client gives up while it is being accepted, asyncio closes the listener for good
(cpython#93821). Its other loop for Windows does not, but can watch only 512 sockets.
"""

import asyncio
import socket
import sys
from typing import Any

_BEFORE_THE_NEXT_TRY = 0.01
"""Seconds, so that a failure that lasts does not take a whole core."""


def keep_accepting(proactor: Any) -> Any:
    """Makes the proactor pass over a failed connection, for as long as the listener is open."""
    accept = proactor.accept

    async def next_connection(listener: socket.socket) -> object:
        while True:
            try:
                return await accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
            await asyncio.sleep(_BEFORE_THE_NEXT_TRY)

    proactor.accept = lambda listener: asyncio.create_task(next_connection(listener))
    return proactor


def loop_for(workers: int) -> str:
    """As uvicorn's setting. It gives several workers the other loop by itself."""
    return f"{__name__}:windows_loop" if sys.platform == "win32" and workers == 1 else "auto"


if sys.platform == "win32":

    def windows_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(keep_accepting(asyncio.IocpProactor()))
