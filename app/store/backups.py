"""A whole database as one file that either kind of database can take. See docs/formats.md."""

import asyncio
import gzip
import hashlib
import zlib
from collections.abc import AsyncIterator, Generator
from contextlib import closing
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any

import msgspec
from alembic.util import CommandError
from sqlalchemy import ColumnElement, MetaData, Table, bindparam, func, insert, select, text, tuple_
from sqlalchemy.exc import DataError, IntegrityError, StatementError
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store import documents, locks
from app.store.database import Database, upgrade
from app.store.schema import rooms

FORMAT = 1
ROWS_AT_A_TIME = 100
"""Small, because a running server makes backups too, and serves moves between two pages."""
_LONGEST_LINE = 16 * 1024 * 1024
_VERSIONS = "alembic_version"


class BackupError(Exception):
    """One line that names the cause. Nothing has been changed."""


class _Header(msgspec.Struct):
    ustolu_backup: int
    schema: str


_Row = tuple[str, dict[str, str | int | float | bool | None]]


async def write(database: Database, file: IO[bytes]) -> int:
    """Writes a backup from one snapshot, so games may go on. Gives the number of rooms."""
    digest, count = hashlib.sha256(), 0
    async with database.snapshot() as connection:
        tables = await _tables(connection)
        if _VERSIONS not in tables:
            raise BackupError("There is nothing to back up: U stolu has not used this database.")
        schema = (await connection.execute(select(tables.pop(_VERSIONS)))).scalar_one()
        packer = zlib.compressobj(6, wbits=31)  # with gzip's header

        async def put(*values: object) -> None:
            lines = msgspec.json.Encoder().encode_lines(values)
            digest.update(lines)
            file.write(await asyncio.to_thread(packer.compress, lines))

        await put(_Header(FORMAT, schema))
        for name, table in tables.items():
            async for page in pages(connection, table):
                await put(*((name, row) for row in page))
                count += len(page) if name == rooms.name else 0
        await put({"sha256": digest.hexdigest()})
        file.write(packer.flush())
    return count


async def restore(database: Database, path: Path, *, overwrite: bool) -> int:
    """All or nothing, and only while no server uses the database. Gives the number of rooms."""
    try:
        async with locks.restoring(database):
            return await _restore(database, path, overwrite=overwrite)
    except locks.InUseError as error:
        raise BackupError(str(error)) from None


async def _restore(database: Database, path: Path, *, overwrite: bool) -> int:
    schema = await asyncio.to_thread(check, path)
    async with database.transaction() as connection:
        present = await _tables(connection)
        if rooms.name in present and not overwrite:
            held = await connection.scalar(select(func.count()).select_from(present[rooms.name]))
            if held:
                raise BackupError(
                    f"The database has {held} rooms. To replace them, add --overwrite."
                )
        for table in reversed(present.values()):
            await connection.run_sync(table.drop)
        try:
            # The rows go into the schema that they came from, and are migrated from there.
            await connection.run_sync(upgrade, schema)
            await _fill(connection, path)
            await connection.run_sync(upgrade, "head")
            count = 0
            async for page in pages(connection, rooms):
                for row in page:
                    documents.check(row["document"])
                count += len(page)
        except CommandError:
            raise BackupError("The backup is from a newer U stolu. Update this one.") from None
        except (DataError, IntegrityError, StatementError, KeyError, msgspec.DecodeError):
            raise BackupError("The backup is damaged: its rows do not fit together.") from None
        if not database.on_sqlite:
            last = "SELECT setval(pg_get_serial_sequence('rooms', 'id'), max(id)) FROM rooms"
            await connection.execute(text(last))
    return count


async def try_out(path: Path) -> None:
    """Raises unless the backup, made by this release, is whole and all its rooms open."""
    await asyncio.to_thread(check, path)
    with closing(_lines(path)) as lines:
        while page := list(islice(lines, ROWS_AT_A_TIME)):
            try:
                for line in page:
                    if line.startswith(b'["rooms"'):
                        documents.check(msgspec.json.decode(line)[1]["document"])
            except (KeyError, msgspec.DecodeError):
                raise BackupError("One of the database's rooms is damaged.") from None
            await asyncio.sleep(0)


def check(path: Path) -> str:
    """Reads the whole file, and gives the schema that it was made with."""
    lines = _lines(path)
    line = next(lines, b"")
    try:
        header = msgspec.json.decode(line, type=_Header)
    except (msgspec.DecodeError, ValueError):
        raise BackupError("That is not a backup of U stolu.") from None
    if header.ustolu_backup > FORMAT:
        raise BackupError("The backup is from a newer U stolu. Update this one.")
    digest = hashlib.sha256()
    for following in lines:
        digest.update(line)
        line = following
    if not (line.startswith(b'{"sha256"') and line.endswith(b"}\n")):
        raise BackupError("The backup is cut short.")
    if digest.hexdigest().encode() not in line:
        raise BackupError("The backup is damaged: its checksum does not match.")
    return header.schema


def _lines(path: Path) -> Generator[bytes, None, None]:
    """The backup's lines. It may be unpacked already, as some browsers and mail programs do
    that."""
    try:
        with path.open("rb") as file:
            packed = file.peek(2).startswith(b"\x1f\x8b")
            unpacked = gzip.GzipFile(fileobj=file) if packed else file
            while line := unpacked.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE:
                    raise BackupError("That is not a backup of U stolu.")
                yield line
    except EOFError:
        raise BackupError("The backup is cut short.") from None
    except (gzip.BadGzipFile, zlib.error):
        raise BackupError("The backup is damaged: it does not unpack.") from None
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from None


async def _fill(connection: AsyncConnection, path: Path) -> None:
    tables = await _tables(connection)
    lines = (line for line in _lines(path) if line.startswith(b"["))
    rows = map(msgspec.json.Decoder(_Row).decode, lines)
    for name, group in groupby(rows, key=lambda row: row[0]):
        while batch := [row for _name, row in islice(group, ROWS_AT_A_TIME)]:
            await connection.execute(insert(tables[name]), batch)


async def _tables(connection: AsyncConnection) -> dict[str, Table]:
    """Our tables as this database has them, each after those that it refers to."""
    ours, found = {*rooms.metadata.tables, _VERSIONS}, MetaData()
    await connection.run_sync(lambda sync: found.reflect(sync, only=lambda name, _: name in ours))
    return {str(table.name): table for table in found.sorted_tables}


async def pages(
    connection: AsyncConnection, table: Table, *which: ColumnElement[bool]
) -> AsyncIterator[list[dict[str, Any]]]:
    key, names = list(table.primary_key), [str(column.name) for column in table.c]
    first = select(table).where(*which).order_by(*key).limit(ROWS_AT_A_TIME)
    # Built once, as building a query takes longer than running it.
    last = (bindparam(f"last_{column.name}", type_=column.type) for column in key)
    following = first.where(tuple_(*key) > tuple_(*last))
    rows = (await connection.execute(first)).all()
    while rows:
        page = [dict(zip(names, row, strict=True)) for row in rows]
        after = {f"last_{column.name}": page[-1][column.name] for column in key}
        yield page
        rows = (await connection.execute(following, after)).all()
