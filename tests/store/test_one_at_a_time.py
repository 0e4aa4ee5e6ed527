"""Who may use a database at once: one server on SQLite, and a restore all alone."""

import os
from pathlib import Path

import pytest

from harness.forked import Forked
from harness.ports import LOOPBACK
from harness.server import environment, ustolu
from harness.waiting import PATIENCE, until
from tests.support.sql import kill_and_wait, query

BACKUP = Path(__file__).parents[1] / "saved/1/backup.gz"


def refusal(url: str, *arguments: object) -> str:
    done = ustolu(*map(str, arguments), USTOLU_DATABASE_URL=url)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done.stderr
    return done.stderr


def refusal_to_serve(url: str) -> str:
    return refusal(url, "serve", f"--host={LOOPBACK}", "--port=0")


def test_a_second_server_on_one_file_is_told_where_the_first_is(start_server, device, tmp_path):
    first = start_server()
    host = device(first).open_room()
    file = Path(first.database_url.removeprefix("sqlite:///"))
    (tmp_path / "alias").symlink_to(file)
    for name in (file, os.path.relpath(file), tmp_path / "alias"):
        line = refusal_to_serve(f"sqlite:///{name}")
        assert f"{first.url}/" in line
        assert f"process {first.process.pid}" in line
    listed = ustolu("houses", USTOLU_DATABASE_URL=first.database_url)
    assert f"{first.url}/owner/" in listed.stdout

    first.kill()
    device(start_server()).visit(host.link)


@pytest.mark.both_databases
def test_a_restore_is_refused_until_the_server_has_gone(start_server, device):
    server = start_server()
    host = device(server).open_room()
    assert "Stop it first" in refusal(server.database_url, "restore", BACKUP, "--overwrite")
    host.do("bot:easy", "start")

    kill_and_wait(server)
    done = ustolu("restore", str(BACKUP), "--overwrite", USTOLU_DATABASE_URL=server.database_url)
    assert done.stdout == "Restored 3 rooms and houses.\n", done.stderr


@pytest.mark.parametrize("database", ["postgresql"])
def test_a_restore_is_refused_also_after_the_server_has_lost_its_connections(start_server):
    server = start_server()
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    query(server, f"SELECT pg_terminate_backend(pid, 5000) {others}")
    until(lambda: query(server, f"SELECT 1 {others} AND query = 'SELECT 1'"), "it listens again")
    assert "Stop it first" in refusal(server.database_url, "restore", BACKUP, "--overwrite")


@pytest.mark.both_databases
def test_no_server_starts_in_the_middle_of_a_restore(database_url, tmp_path):
    slow = tmp_path / "slow.gz"
    os.mkfifo(slow)
    log, env = tmp_path / "log", environment(USTOLU_DATABASE_URL=database_url)

    def being_read() -> int | None:
        try:
            return os.open(slow, os.O_WRONLY | os.O_NONBLOCK)
        except OSError:
            return None

    with Forked(["restore", str(slow)], env, log, log) as restoring:
        pipe = until(being_read, "the restore waits for its file")
        try:
            assert "restored" in refusal_to_serve(database_url)
        finally:
            os.close(pipe)
            restoring.wait(PATIENCE)
