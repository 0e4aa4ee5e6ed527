"""The collector runs seldom, so what a visitor leaves behind must go without it."""

import asyncio
import re
import signal

import pytest

from harness.waiting import until
from tests.support import altered
from tests.support.crowd import crowd, together

SOCKETS = 200
COUNT_THE_CYCLES = """
import collections, gc, signal
def count(*_):
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    freed = collections.Counter(type(each).__name__ for each in gc.garbage)
    gc.set_debug(0)
    gc.garbage.clear()
    gc.collect()
    print("cycles:", freed.total(), freed.most_common(30), flush=True)
gc.disable()
signal.signal(signal.SIGUSR1, count)
"""


def in_cycles(server) -> tuple[int, str]:
    """The objects that only the collector could free, since it was last asked."""
    before = len(server.log)
    server.process.send_signal(signal.SIGUSR1)
    until(lambda: "]\n" in server.log[before:], "they are counted")
    found = re.search(r"cycles: (\d+) (.*)", server.log[before:])
    return int(found[1]), found[2]


@pytest.mark.faults
@pytest.mark.parametrize("politely", [True, False])
def test_sockets_that_come_and_go_leave_no_cycles(start_server, device, politely):
    server = start_server(command=altered.after(COUNT_THE_CYCLES))
    host = device(server).open_room("Máma")

    async def come_and_go(count: int) -> None:
        async with crowd(server, count) as tablets:
            for tablet in tablets:
                tablet.link, tablet.cookie = host.link, f"ustolu={host.http.cookies['ustolu']}"
            await together(tablet.connect() for tablet in tablets)
            if politely:
                await together(tablet.socket.close() for tablet in tablets)

    line = host.connect()
    for count in (5, SOCKETS):
        in_cycles(server)
        asyncio.run(come_and_go(count))
        for _ in range(5):
            line.ping()
    objects, kinds = in_cycles(server)
    assert objects < SOCKETS, kinds
