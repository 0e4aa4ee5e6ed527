"""Starting the server, and the one clear line when it cannot start."""

import re
import signal
import socket
import subprocess

import pytest

from harness.ports import LOOPBACK
from harness.server import USTOLU, client, environment, ustolu
from harness.waiting import PATIENCE


@pytest.fixture
def complaint(tmp_path):
    """All that a start that fails has to say, which must be one line."""

    def serve(*arguments: str, **env: str) -> str:
        env = {"USTOLU_DATABASE_URL": f"sqlite:///{tmp_path / 'ustolu.sqlite'}"} | env
        done = ustolu("serve", f"--host={LOOPBACK}", "--port=0", *arguments, **env)
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    return serve


def test_a_port_in_use(complaint):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in complaint(f"--port={port}")


def test_a_host_that_cannot_be_an_address(complaint):
    assert "--host" in complaint(f"--host={'ž' * 70}")


def test_several_workers_on_sqlite(complaint):
    assert "PostgreSQL" in complaint("--workers=2")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("USTOLU_DATABASE_URL", "ustolu.sqlite"),
        ("USTOLU_PUBLIC_URL", "hry"),
        ("USTOLU_BOT_DELAY", "soon"),
    ],
)
def test_a_bad_setting_is_named(complaint, name, value):
    assert name in complaint(**{name: value})


def test_a_database_that_does_not_answer_is_reported_without_its_password(complaint):
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        url = f"postgresql://mama:hunter2@{LOOPBACK}:{deaf.getsockname()[1]}/hry"
        line = complaint(USTOLU_DATABASE_URL=url)
    assert "database" in line
    assert "hunter2" not in line


def test_a_database_that_does_not_exist(complaint, postgres):
    assert "database" in complaint(USTOLU_DATABASE_URL=f"{postgres.new_database()}_misspelt")


def test_a_file_that_is_no_database_is_left_as_it_was(complaint, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Grandma, " * 100)
    assert "database" in complaint(USTOLU_DATABASE_URL=f"sqlite:///{letter}")
    assert letter.read_text() == "Dear Grandma, " * 100


def test_with_nothing_set_it_serves_from_sqlite_at_the_address_it_prints(tmp_path):
    command = [*USTOLU, "serve", f"--host={LOOPBACK}", "--port=0"]
    env = environment(HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path))
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            with client() as http:
                assert http.get(address).status_code == 200
        finally:
            process.kill()
    assert list(tmp_path.rglob("ustolu.sqlite"))


@pytest.mark.faults
@pytest.mark.both_databases
def test_ctrl_c_stops_it_quietly_while_a_phone_is_connected(start_server, device):
    # A fork would skip the interpreter's own ending.
    server = start_server(fork=False)
    device(server).open_room().connect()
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(PATIENCE) == 0
    assert "Traceback" not in server.log


def test_the_log_never_has_a_rooms_link(start_server, device):
    server = start_server()
    host = device(server).open_room()
    socket = host.connect()
    socket.send("nonsense")
    socket.refusal()
    assert host.link.removeprefix("/r/") not in server.log
