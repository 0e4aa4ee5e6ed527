"""Connections to SQLite or PostgreSQL, and the migrations."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Table, event, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from app import folders
from app.store import address, disk

PATIENCE = 5
"""Seconds that a connection or a statement may take."""
FAILURES = (
    SQLAlchemyError,
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_MIGRATION_LOCK = 0x757374
# Without fullfsync, a Mac's disk may keep a commit in its cache, and lose it with the power.
_PRAGMAS = (
    "fullfsync=ON",
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
)


class DatabaseError(Exception):
    """The database did not answer. A write that fails so may still have been committed."""


class DiskFullError(DatabaseError):
    """A write found no space."""


class NewerDatabaseError(DatabaseError):
    """A later release has migrated it."""


class PoolerError(DatabaseError):
    """A pooler shares its sessions among clients."""


class Database:
    def __init__(self, url: str, *, patience: float | None = PATIENCE) -> None:
        self._place = place = address.read(url)
        self.file = place if isinstance(place, Path) else None
        self.on_sqlite = self.file is not None
        self.worker = secrets.token_hex(4)
        """The name by which this process recognises its own notifications."""
        self.found_full_at: float | None = None
        """When a write last found no space, by the monotonic clock. A stored move clears it."""
        self._one_writer = asyncio.Lock()
        self._direct: dict[str, Any] = {}
        arguments: dict[str, Any]
        if self.file:
            driver = URL.create("sqlite+aiosqlite", database=str(self.file))
            arguments = {"connect_args": {"timeout": PATIENCE}}
        else:
            driver = URL.create("postgresql+asyncpg")
            arguments = {"async_creator": lambda: self.connect_directly(patience)}
        # Without hide_parameters, an error's text would hold the room's document.
        self.engine = create_async_engine(
            driver,
            **arguments,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            max_overflow=0,
            pool_size=8,
            pool_timeout=PATIENCE,
            pool_reset_on_return=None,
        )
        if self.on_sqlite:
            event.listen(self.engine.sync_engine, "connect", _prepare_sqlite)

    def __str__(self) -> str:
        """Where it is, with no password."""
        return str(self._place)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[AsyncConnection]:
        """Each statement commits by itself."""
        try:
            async with self.engine.connect() as connection:
                yield connection
        except FAILURES as failure:
            raise self._failed(failure) from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        if self.on_sqlite:
            async with self._one_writer, self._between("BEGIN IMMEDIATE") as connection:
                yield connection
        else:
            async with self._between("BEGIN") as connection:
                yield connection

    def snapshot(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """For reading one moment of the database, while others go on writing."""
        return self._between("BEGIN" if self.on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that can say what to do on a conflict."""
        return sqlite.insert(table) if self.on_sqlite else postgresql.insert(table)

    async def fetch_directly(self, statement: str, *values: object) -> Any:
        """One value from PostgreSQL, for the one caller that writes every move. It has a
        connection of its own, so it waits for no other query and skips the pool's upkeep."""
        rows = await self._directly("writing", statement, values)
        return rows[0][0] if rows else None

    async def read_directly(self, statement: str, *values: object) -> list[Any]:
        """The same for the one caller that reads other workers' moves."""
        return await self._directly("reading", statement, values)

    async def _directly(
        self, purpose: str, statement: str, values: tuple[object, ...]
    ) -> list[Any]:
        connection = self._direct.get(purpose)
        try:
            if connection is None or connection.is_closed():
                connection = self._direct[purpose] = await self.connect_directly()
            return list(await connection.fetch(statement, *values))
        except FAILURES as failure:
            if connection:
                connection.terminate()
            raise self._failed(failure) from None

    def _failed(self, failure: BaseException) -> DatabaseError:
        """A write that timed out may still be committed. This worker takes a new name, so that
        it does not ignore that write's notification as one of its own."""
        self.worker = secrets.token_hex(4)
        if disk.is_blamed_by(failure) or self._lies_on_a_full_disk():
            self.found_full_at = time.monotonic()
            return DiskFullError(f"the disk is full ({cause(failure)})")
        return DatabaseError(cause(failure))

    def is_out_of_space(self) -> bool:
        """PostgreSQL's disk shows only in the writes that fail."""
        lately = self.found_full_at and time.monotonic() < self.found_full_at + disk.FULL_FOR
        return bool(lately) or self._lies_on_a_full_disk()

    def _lies_on_a_full_disk(self) -> bool:
        return self.file is not None and disk.is_full(self.file.parent)

    async def connect_directly(self, patience: float | None = PATIENCE, **options: Any) -> Any:
        """A connection to PostgreSQL from outside the pool."""
        assert isinstance(self._place, address.Postgres)
        return await asyncpg.connect(
            self._place.url,
            ssl=self._place.trusts_the_system or None,
            timeout=PATIENCE,
            command_timeout=patience,
            **options,
        )

    async def close(self) -> None:
        for connection in self._direct.values():
            connection.terminate()
        await self.engine.dispose()

    @asynccontextmanager
    async def _between(self, begin: str) -> AsyncIterator[AsyncConnection]:
        async with self.connect() as connection:
            try:
                await connection.exec_driver_sql(begin)
                yield connection
                await connection.exec_driver_sql("COMMIT")
            except BaseException:
                # Closing rolls back, whatever state the failure left the connection in.
                await connection.invalidate()
                raise


@asynccontextmanager
async def opened(url: str) -> AsyncIterator[Database]:
    """For a command: no statement is too slow, and a failure says which database it was."""
    database = Database(url, patience=None)
    try:
        try:
            if database.file:
                database.file.parent.mkdir(parents=True, exist_ok=True)
            else:
                await _refuse_shared_sessions(database)
            async with database.connect():
                pass
        except (*FAILURES, ValueError) as failure:
            raise DatabaseError(cause(failure)) from None
        yield database
    except PoolerError:
        raise
    except CommandError:
        raise NewerDatabaseError(f"The database at {database} is from a newer U stolu.") from None
    except DatabaseError as failure:
        if database.is_out_of_space():
            raise DiskFullError(
                f"The disk with the database at {database} is full. Free some space on it."
            ) from None
        raise DatabaseError(f"The database at {database} does not answer: {failure}") from None
    finally:
        await database.close()


async def _refuse_shared_sessions(database: Database) -> None:
    """LISTEN, advisory locks and prepared statements need each connection to keep a session of its
    own. Behind a pooler in transaction mode, two connections share one or one changes its own."""
    async with AsyncExitStack() as stack:
        connections = []
        for _ in range(2):
            connections.append(await database.connect_directly(statement_cache_size=0))
            stack.push_async_callback(connections[-1].close, timeout=PATIENCE)
        one, other = connections
        first, again, others = [
            await each.fetchval("SELECT pg_backend_pid()") for each in (one, one, other)
        ]
    if first != again or first == others:
        raise PoolerError(
            f"The database at {database} is behind a pooler in transaction mode, such as PgBouncer."
            " Give U stolu the database's direct address, or set pool_mode=session."
        )


async def migrate(database: Database) -> None:
    """Brings the database up to this release, all or nothing."""
    async with database.transaction() as connection:
        if not database.on_sqlite:
            # Several servers may start at once.
            await connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
        await connection.run_sync(upgrade, "head")


async def checkpoint(database: Database) -> None:
    """Empties SQLite's log into its file, so that a copy of the file alone holds everything."""
    if database.on_sqlite:
        async with database.connect() as connection:
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


async def drop_old_pages(database: Database) -> None:
    """Empties SQLite's log, which still holds what was just erased. A failure is ignored, because
    the erasing is committed already and later writes overwrite the log."""
    with suppress(DatabaseError):
        await checkpoint(database)


def upgrade(connection: Connection, schema: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folders.MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, schema)


def _prepare_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def cause(failure: BaseException) -> str:
    """The first line only: the rest may quote a row."""
    origin = failure.orig if isinstance(failure, DBAPIError) else failure
    return str(origin).partition("\n")[0] or type(origin).__name__
