"""Every way of being told to stop is a clean one."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from harness.forked import Forked
from harness.server import environment
from harness.waiting import PATIENCE, until
from tests.support import altered

pytestmark = pytest.mark.faults

UNDER_NOHUP = altered.after("import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)")


def tell(server, name):
    """As a terminal does: the workers hear it too."""
    for process in [server.process, *server.workers()]:
        process.send_signal(getattr(signal, name))


def assert_stops_cleanly(server, socket):
    with pytest.raises(ConnectionClosed, match="1012"):
        socket.until(lambda _screen: False)
    assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.log


def rooms_in_a_copy(server, folder):
    copy = shutil.copy(server.database_url.removeprefix("sqlite:///"), folder / "copy")
    with closing(sqlite3.connect(copy)) as connection:
        return connection.execute("SELECT count(*) FROM rooms").fetchone()[0]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"])
def test_after_a_stop_the_sqlite_file_alone_holds_everything(start_server, device, tmp_path, name):
    # Each of the others becomes a SIGTERM. test_serve.py has Ctrl+C with no fork.
    server = start_server(command=altered.IN_A_TERMINAL, fork=name != "SIGTERM")
    socket = device(server).open_room().connect()
    # SQLite empties its log by itself only if nobody else has the file open.
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as onlooker:
        onlooker.execute("SELECT * FROM rooms").fetchall()
        tell(server, name)
        assert_stops_cleanly(server, socket)
        assert rooms_in_a_copy(server, tmp_path) == 1


def test_an_impatient_second_ctrl_c_leaves_the_file_whole_too(start_server, device, tmp_path):
    server = start_server(command=altered.IN_A_TERMINAL)
    socket = device(server).open_room().connect()
    tell(server, "SIGINT")
    with pytest.raises(ConnectionClosed):
        socket.until(lambda _screen: False)
    server.process.send_signal(signal.SIGINT)
    server.process.wait(PATIENCE)
    assert rooms_in_a_copy(server, tmp_path) == 1


@pytest.mark.parametrize("database", ["postgresql"])
@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT"])
def test_workers_stop_too(start_server, device, name):
    server = start_server(command=altered.IN_A_TERMINAL, workers=2, fork=name != "SIGHUP")
    socket, workers = device(server).open_room().connect(), server.workers()
    tell(server, name)
    assert_stops_cleanly(server, socket)
    assert [worker.is_running() for worker in workers] == [False, False]


@pytest.mark.parametrize(("database", "workers"), [("sqlite", 1), ("postgresql", 2)])
def test_under_nohup_the_game_outlives_the_terminal(start_server, device, workers):
    server = start_server(command=UNDER_NOHUP, workers=workers, USTOLU_BOT_DELAY="1")
    socket = device(server).open_room().do("bot:easy", "start", "roll").connect()
    tell(server, "SIGHUP")
    # The bot thinks for longer than a server takes to close its sockets.
    socket.at(socket.screen.version + 1)
    assert server.health() == 200
    tell(server, "SIGTERM")
    assert_stops_cleanly(server, socket)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_backup_that_is_stopped_leaves_nothing(start_server, tmp_path, name):
    stalled = """
import asyncio
from app.store import backups
async def pages(*_):
    print("under way", flush=True)
    yield await asyncio.sleep(60)
backups.pages = pages
"""
    (folder := tmp_path / "backups").mkdir()
    arguments, log = ["backup", str(folder / "family.gz")], tmp_path / "log"
    log.touch()
    env = environment(USTOLU_DATABASE_URL=start_server().database_url)
    with Forked(arguments, env, log, log, stalled + altered.IN_A_TERMINAL[-1]) as backup:
        assert until(log.read_text, "it has begun").strip() == "under way"
        assert list(folder.iterdir())
        backup.send_signal(getattr(signal, name))
        assert backup.wait(PATIENCE) != 0
    assert list(folder.iterdir()) == []
