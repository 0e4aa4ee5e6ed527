"""A look into a server's database, behind its back."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import asyncpg

from harness.server import Server
from harness.waiting import until


def query(server: Server, statement: str) -> list[tuple]:
    with queries(server) as ask:
        return ask(statement)


@contextmanager
def queries(server: Server) -> Iterator[Callable[[str], list[tuple]]]:
    """For many, as a connection costs far more than a query. Each commits by itself."""
    if server.database_url.startswith("sqlite"):
        path = server.database_url.removeprefix("sqlite:///")
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            yield lambda statement: connection.execute(statement).fetchall()
    else:
        with _connected(server) as (run, connection):
            yield lambda statement: [tuple(row) for row in run(connection.fetch(statement))]


def kill_and_wait(server: Server) -> None:
    """PostgreSQL holds a dead server's locks, and may finish its write, until it has noticed."""
    server.kill()
    if not server.database_url.startswith("sqlite"):
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        with queries(server) as ask:
            until(lambda: not ask(f"SELECT 1 FROM pg_stat_activity WHERE {others}"), "it has gone")


@contextmanager
def locked(server: Server, table: str) -> Iterator[None]:
    """On PostgreSQL, every write to the table waits."""
    with _connected(server) as (run, connection):
        run(connection.execute(f"BEGIN; LOCK TABLE {table} IN EXCLUSIVE MODE"))
        yield


@contextmanager
def _connected(server: Server):
    with asyncio.Runner() as runner:
        connection = runner.run(asyncpg.connect(server.database_url))
        try:
            yield runner.run, connection
        finally:
            runner.run(connection.close())
