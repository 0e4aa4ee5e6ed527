"""For `serve --open`: finds a server that is running already, or else a port for a new one."""

import errno
import http.client
import ipaddress
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from app.commands import opening
from app.commands.welcome import owners_page
from app.settings import Settings
from app.store import houses, locks
from app.store.database import Database, DatabaseError

USUAL_PORT = 8000
PATIENCE = 60
"""Seconds to wait for another copy that is starting or stopping."""
_PORTS_TRIED = 20


@contextmanager
def my_turn(settings: Settings) -> Iterator[Callable[[], None]]:
    """Makes copies of U stolu start one after another, so that the second finds the first running.
    Gives a function that lets the next copy start."""
    if file := settings.sqlite_file:
        path = Path(f"{file.resolve()}-start")
    else:
        path = user_data_path("ustolu", appauthor=False) / "postgresql-start"
    lock = FileLock(path, timeout=PATIENCE)
    # Whatever is wrong with the folder, opening the database will say it better.
    with suppress(OSError):
        lock.acquire()
    try:
        yield lock.release
    finally:
        lock.release()


def running_page(settings: Settings) -> str | None:
    """The owner's page of the server that has this database on this computer, if one does."""

    async def look(database: Database) -> tuple[bool, str | None, str | None]:
        return (
            await locks.in_use(database),
            await _recall(database, "listening"),
            await _recall(database, "owner_key"),
        )

    deadline = time.monotonic() + PATIENCE
    while True:
        # Nothing is migrated here, because an older release may be serving this database.
        in_use, listening, key = opening.on_database(settings.database_url, look, as_it_is=True)
        if in_use and listening and key:
            host, port = listening.split()
            if _answers(host, int(port)):
                return owners_page(host, int(port), settings.public_url, key)
        # PostgreSQL may be in use from another computer, and has room for this one too.
        if not (in_use and settings.sqlite_file) or time.monotonic() > deadline:
            return None
        time.sleep(0.2)


def choose_port(settings: Settings, host: str) -> int:
    """The port of the last start, so that the phones' links still work, or else the next free
    one."""
    kept = opening.on_database(
        settings.database_url, lambda database: _recall(database, "kept_port"), as_it_is=True
    )
    first = int(kept or USUAL_PORT)
    # A public address leads to one port, and would hand the owner's key to whoever has it.
    if settings.public_url:
        return first
    ports = range(first, min(first + _PORTS_TRIED, 65536))
    return next((port for port in ports if _is_free(host, port)), 0)


async def keep_port(database: Database, port: int) -> None:
    await houses.note(database, "kept_port", str(port))


async def _recall(database: Database, name: str) -> str | None:
    try:
        return await houses.recall(database, name)
    except DatabaseError:  # A new database has no tables yet.
        return None


def _is_free(host: str, port: int) -> bool:
    """The port must be free on loopback too, or another program would answer for `localhost`."""
    for address in dict.fromkeys([host, "127.0.0.1", "::1"]):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        try:
            socket.create_server((address, port), family=family).close()
        except (OSError, TypeError) as error:
            # Windows refuses access to the ports that it has set aside. A bad host is not the
            # port's fault, and is reported when the server listens.
            if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
                return False
    return True


def _answers(host: str, port: int) -> bool:
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        host = "127.0.0.1" if address.version == 4 else "::1"
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=5)) as connection:
            connection.request("HEAD", "/healthz")
            return connection.getresponse().status in (200, 503)
    except (OSError, http.client.HTTPException):
        return False
