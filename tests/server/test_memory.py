"""The collector runs seldom, so what a connection leaves behind must go without it.

A render does leave cycles, as Jinja's contexts and their macros refer to each other. They hold a
page's view and nothing of its connection, and are young, so the next collection takes them.
"""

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
OF_A_RENDER = "builtins", "functools", "jinja2", "app.rooms.view", "app.web.addresses"
def is_of_a_render(kind):
    return str(kind.__module__).startswith(OF_A_RENDER) or kind.__name__ in ("Far", "Company")
def census():
    kinds = collections.Counter(map(type, gc.get_objects()))
    return collections.Counter({k: n for k, n in kinds.items() if not is_of_a_render(k)})
def count(*_):
    # Not by gc.garbage, which leaves out the cycles that a generator's end breaks.
    before = census()
    gc.collect()
    freed = before - census()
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
