"""PostgreSQL behind a real PgBouncer."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from harness.ports import LOOPBACK, free_port, until_it_listens
from harness.server import Server, ustolu

pytestmark = pytest.mark.parametrize("database", ["postgresql"])


@pytest.fixture
def pooled(database_url, stack):
    """Starts PgBouncer with these settings, and gives the database's address through it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    places = [os.environ["PATH"], "/usr/sbin", str(cache / "ustolu-pgbouncer-deb/usr/sbin")]
    program = shutil.which("pgbouncer", path=os.pathsep.join(places))
    if not program:
        pytest.skip("PgBouncer is not installed. `.ci/run` fetches it.")

    def start(settings: str) -> str:
        direct, port = urlsplit(database_url), free_port()
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={LOOPBACK} port={direct.port} user=ustolu\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {port}\n"
            f"unix_socket_dir =\nauth_type = any\n{settings}\n"
        )
        # PgBouncer refuses to run as root.
        user = ["--user=nobody"] if os.geteuid() == 0 else []
        process = stack.enter_context(subprocess.Popen([program, *user, folder / "pgbouncer.ini"]))
        stack.callback(process.kill)
        until_it_listens(process, port)
        return f"postgresql://ustolu@{LOOPBACK}:{port}{direct.path}"

    return start


@pytest.mark.parametrize(
    "settings",
    [
        "pool_mode = transaction",
        "pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 3",
        "pool_mode = statement",
    ],
)
def test_the_start_is_refused_with_the_cause_where_sessions_are_shared(pooled, settings):
    address = pooled(settings)
    # The second start meets whatever the first has left in the pooler's sessions.
    for _ in range(2):
        done = ustolu("serve", f"--host={LOOPBACK}", "--port=0", USTOLU_DATABASE_URL=address)
        assert (done.returncode, done.stdout) == (1, "")
        (line,) = done.stderr.splitlines()
        assert "transaction mode" in line
        assert "pool_mode=session" in line


def test_in_session_mode_a_move_reaches_another_server(pooled, device, stack, tmp_path):
    address = pooled("pool_mode = session\ndefault_pool_size = 30")
    here, there = (stack.enter_context(Server(address, tmp_path, fork=True)) for _ in range(2))
    host = device(here).open_room("Máma")
    watching = device(there).visit(host.link).connect()
    host.do("bot:easy", "start")
    assert watching.until(lambda screen: screen.status == "playing")
