"""A look into a server's database, behind its back."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import asyncpg

from harness.server import Server


def query(server: Server, statement: str) -> list[tuple]:
    if server.database_url.startswith("sqlite"):
        path = server.database_url.removeprefix("sqlite:///")
        with closing(sqlite3.connect(path)) as connection, connection:
            return connection.execute(statement).fetchall()
    with _connected(server) as (run, connection):
        return [tuple(row) for row in run(connection.fetch(statement))]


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
