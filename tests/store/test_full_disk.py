"""A database that finds no space says so, and goes on when there is some."""

import pytest

from harness.race import race
from harness.screen import Screen
from harness.server import ustolu
from tests.support import altered
from tests.support.sql import query

NO_SPACE = """
import os, shutil
real = shutil.disk_usage
def usage(path):
    return real(path)._replace(free=0) if os.path.exists({!r}) else real(path)
shutil.disk_usage = usage
"""
FILL_POSTGRESQL = (
    "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql"
    " AS $$ BEGIN RAISE disk_full; END $$",
    "CREATE TRIGGER no_space BEFORE INSERT ON moves EXECUTE FUNCTION no_space()",
)


def health(device):
    answer = device.http.get("/healthz")
    return answer.status_code, answer.text


@pytest.mark.parametrize("database", ["postgresql"])
def test_a_tap_and_the_health_check_name_the_disk_until_a_move_is_stored(start_server, table):
    server = start_server()
    host, _child = table(race(), server)
    for statement in FILL_POSTGRESQL:
        query(server, statement)
    refused, line = host.act("roll"), host.connect()
    assert (refused.status_code, "disk" in Screen(refused.text).notice) == (503, True)
    line.send("roll")
    assert "disk" in line.refusal().notice
    assert health(host) == (503, "the disk is full")
    query(server, "DROP TRIGGER no_space ON moves")
    host.do("roll")
    assert health(host) == (200, "ok")


@pytest.mark.faults
def test_the_health_check_looks_at_sqlites_disk(start_server, device, tmp_path):
    full = tmp_path / "full"
    owner = device(start_server(command=altered.after(NO_SPACE.format(str(full)))))
    full.touch()
    assert health(owner) == (503, "the disk is full")
    full.unlink()
    assert health(owner) == (200, "ok")


@pytest.mark.faults
def test_a_server_that_finds_no_space_to_start_names_the_disk(tmp_path):
    two_pages = """
from app.store import database
database._prepare_sqlite = lambda new, _: new.cursor().execute("PRAGMA max_page_count=2")
"""
    env = {"USTOLU_DATABASE_URL": f"sqlite:///{tmp_path / 'ustolu.sqlite'}"}
    done = ustolu("serve", "--host=127.0.0.1", "--port=0", command=altered.after(two_pages), **env)
    assert done.returncode == 1
    assert f"The disk with the database at {tmp_path / 'ustolu.sqlite'} is full" in done.stderr
    assert "Traceback" not in done.stderr
