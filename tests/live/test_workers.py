"""Several servers on one PostgreSQL are one U stolu."""

import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from harness.server import Server
from harness.waiting import PATIENCE, at_once, until
from tests.support.sql import locked, query

pytestmark = pytest.mark.parametrize("database", ["postgresql"])


@pytest.fixture
def servers(start_server):
    return [start_server() for _ in range(2)]


def test_players_on_different_servers_see_each_other_also_after_postgresql_restarts(
    own_postgres, stack, tmp_path, device
):
    address = own_postgres.new_database()
    servers = [stack.enter_context(Server(address, tmp_path, fork=True)) for _ in range(2)]
    red = device(servers[0]).open_room("Máma")
    blue = device(servers[1]).visit(red.link)
    here, there = red.connect(), blue.connect()
    blue.join("Pepa")
    here.until(lambda screen: screen.has("#place-blue:not([data-free]):not([data-away])"))

    here.send("start")
    assert there.at(1).position == here.at(1).position
    here.send("roll")
    assert there.at(2).position == here.at(2).position
    assert there.screen.has("#events [data-event]")

    own_postgres.crash()
    assert [server.health() for server in servers] == [503, 503]
    own_postgres.start()
    until(lambda: all(server.health() == 200 for server in servers), "both are well")
    there.send("roll")
    assert here.at(3).position == there.at(3).position


def test_one_tap_sent_to_both_servers_and_a_bot_watched_from_both_move_once(servers, device):
    red = device(servers[0]).open_room("Máma").do("bot:easy", "start")
    twin = device(servers[1]).visit(red.link)
    twin.http.cookies = red.http.cookies
    here, there = red.connect(), twin.connect()
    answers = at_once([lambda each=each: each.act("roll", 1) for each in (red, twin) * 5])
    assert sorted(answer.status_code for answer in answers) == [303] + 9 * [409]
    for socket in (here, there):
        socket.until(lambda screen: screen.version >= 3 and screen.turn == "red")
    log = query(red.server, "SELECT version, seat FROM moves ORDER BY revision")
    assert log[:3] == [(1, None), (2, "red"), (3, "blue")]
    assert [version for version, _seat in log] == list(range(1, here.screen.version + 1))


def test_a_replaced_link_is_dead_on_the_other_server_too(servers, device):
    red = device(servers[0]).open_room("Máma")
    stranger = device(servers[1]).visit(red.link)
    socket = stranger.connect()
    assert red.http.post(f"{red.link}/relink").status_code == 303
    with pytest.raises(ConnectionClosed, match="4404"):
        socket.until(lambda _screen: False)
    assert stranger.join("Vlk").status_code == 404


@pytest.mark.parametrize("by", ["form", "socket"])
@pytest.mark.faults
def test_sigterm_finishes_a_write_in_flight_and_asks_pages_to_come_back(start_server, lobby, by):
    server = start_server()
    red, blue = lobby("Máma", "Pepa", server=server)
    tapping, watching = red.do("start").connect(), blue.connect()
    waits = (
        "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%unnest%'"
    )
    with ThreadPoolExecutor(1) as thread:
        with locked(server, "moves"):
            tap = thread.submit(red.act if by == "form" else tapping.send, "roll", 1)
            until(lambda: query(server, waits), "the write waits")
            server.process.send_signal(signal.SIGTERM)
            with pytest.raises(ConnectionClosed, match="1012"):
                watching.until(lambda _screen: False)
        answer: httpx.Response | None = tap.result()
    server.process.wait(PATIENCE)
    assert answer is None or answer.status_code == 303
    assert query(server, "SELECT seat FROM moves WHERE action = 'roll'") == [("red",)]
    assert "Traceback" not in server.log
