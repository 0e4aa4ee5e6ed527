"""A real PostgreSQL server in a temporary folder."""

import os
import shutil
import signal
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from typing import Self

from harness.ports import LOOPBACK, free_port
from harness.waiting import PATIENCE, until


def find_programs() -> Path | None:
    """The folder with `initdb`. Debian keeps it off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    versions = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((path.parent for path in versions), key=lambda p: float(p.parent.name), default=None)


class Postgres:
    sockets = ""
    """The folder of its Unix socket, if it has one."""

    def __init__(self, programs: Path, *, durable: bool = False) -> None:
        """Unless it is `durable`, it survives its own crash but does not wait for the disk."""
        self._durable = durable
        self._programs = programs
        self._port = free_port()
        self._numbers = count(1)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="ustolu-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        flags = ["--auth=trust", "--username=ustolu", "--encoding=UTF8", "--no-locale", "--no-sync"]
        assert self._spawn("initdb", *flags, "data").wait() == 0, self._log
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    @property
    def pid(self) -> int:
        return self._process.pid

    def new_database(self) -> str:
        """The address of an empty database."""
        name = f"test_{next(self._numbers)}"
        assert self._ask("createdb", name), self._log
        return f"postgresql://ustolu@{LOOPBACK}:{self._port}/{name}"

    def start(self) -> None:
        settings = [f"--listen_addresses={LOOPBACK}", f"--unix_socket_directories={self.sockets}"]
        settings += [] if self._durable else ["--fsync=off", "--autovacuum=off"]
        self._process = self._spawn("postgres", "-D", "data", f"--port={self._port}", *settings)

        def answers() -> bool:
            assert self._process.poll() is None, self._log
            return self._ask("pg_isready", "--dbname=postgres")

        until(answers, "PostgreSQL answers")

    def stop(self) -> None:
        """Ends every connection and shuts down in good order."""
        self._end(signal.SIGINT)

    def crash(self) -> None:
        """Ends at once, so that the next start has to recover from the write-ahead log."""
        self._end(signal.SIGQUIT)

    def _end(self, how: signal.Signals) -> None:
        self._process.send_signal(how)
        self._process.wait(PATIENCE)

    def _ask(self, program: str, *arguments: str) -> bool:
        where = [f"--host={LOOPBACK}", f"--port={self._port}", "--username=ustolu"]
        return self._spawn(program, *where, *arguments).wait(PATIENCE) == 0

    def _spawn(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        with (self._folder / "log").open("ab") as log:
            command = [self._programs / program, *arguments]
            return subprocess.Popen(
                command, cwd=self._folder, user=self._user, stdout=log, stderr=log
            )

    @property
    def _log(self) -> str:
        return (self._folder / "log").read_text(errors="replace")


class Hosted(Postgres):
    """As a provider runs it: it offers TLS for `localhost`, and `mama` needs her password."""

    def start(self) -> None:
        self.port, self.sockets = self._port, str(self._folder)
        self.certificate = self._folder / "data/server.crt"
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
        files = ["-keyout", "server.key", "-out", "server.crt"]
        command = ["openssl", "req", "-x509", *key, *files, "-subj", "/CN=localhost"]
        data = self._folder / "data"
        subprocess.run(command, cwd=data, user=self._user, check=True, capture_output=True)
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\n")
        rules = data / "pg_hba.conf"
        rules.write_text(f"host all mama {LOOPBACK}/32 scram-sha-256\n{rules.read_text()}")
        super().start()

    def run(self, statement: str) -> None:
        assert self._ask("psql", "--dbname=postgres", "--command", statement), self._log
