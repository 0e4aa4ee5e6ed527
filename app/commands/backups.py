"""`ustolu backup` and `ustolu restore`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from app.commands import opening
from app.commands.errors import CommandError
from app.paths import as_a_shell_reads
from app.server import signals
from app.store import backups
from app.store.backups import BackupError

_A_PIPE = Path("-")


def backup(
    file: Annotated[Path, typer.Argument(help="Such as ustolu.backup.gz, or - for a pipe.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
) -> None:
    """Write the whole database to a file. Games may go on meanwhile."""
    signals.stop_as_on_ctrl_c()
    settings = opening.settings()
    url, place, piped = settings.database_url, settings.sqlite_file, file == _A_PIPE
    try:
        if place and not place.exists():
            raise CommandError(f"There is nothing to back up: {place} does not exist.")
        with _to_the_pipe() if piped else _to_a_file(file, place, overwrite=overwrite) as out:
            count = opening.on_database(url, lambda db: backups.write(db, out), as_it_is=True)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
    except BackupError as error:
        raise CommandError(str(error)) from error
    typer.echo(f"Backed up {count} rooms and houses{'' if piped else f' to {file}'}.", err=piped)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - for a pipe.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the rooms that the database has.")
    ] = False,
) -> None:
    """Fill the database from a backup, made on either kind of database. Stop the server first."""
    signals.stop_as_on_ctrl_c()
    url = opening.settings().database_url
    try:
        with _readable_twice(file) as path:
            count = opening.on_database(
                url, lambda db: backups.restore(db, path, overwrite=overwrite), as_it_is=True
            )
    except BackupError as error:
        raise CommandError(f"{error} Nothing was changed.") from error
    typer.echo(f"Restored {count} rooms and houses.")


@contextmanager
def _to_the_pipe() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        raise CommandError("A backup is not for the screen. Name a file, or add > FILE.")
    yield sys.stdout.buffer
    sys.stdout.buffer.flush()


@contextmanager
def _to_a_file(named: Path, database: Path | None, *, overwrite: bool) -> Iterator[IO[bytes]]:
    """Writes under a temporary name, and renames the file once it is whole. Only its owner may read
    it, because it holds every link."""
    # A symbolic link is followed, as by a shell's >.
    file = Path(os.path.realpath(_meant(named)))
    if file.exists():
        if not file.is_file():
            raise CommandError(f"{named} is a folder or a device. Name a file.")
        if database and file.samefile(database):
            raise CommandError(f"{named} is the database itself. Name another file.")
        if not overwrite:
            raise CommandError(f"{named} exists. To replace it, add --overwrite.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".ustolu-") as folder:
        unfinished = Path(folder, "backup")
        unfinished.touch(mode=0o600)
        with unfinished.open("wb") as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        unfinished.replace(file)


@contextmanager
def _readable_twice(file: Path) -> Iterator[Path]:
    """Copies a pipe to a file, because a backup is checked to its end before any of it is used."""
    if file != _A_PIPE:
        yield _meant(file)
        return
    with tempfile.TemporaryDirectory(prefix="ustolu-") as folder:
        copy = Path(folder, "backup")
        try:
            with copy.open("wb") as out:
                shutil.copyfileobj(sys.stdin.buffer, out)
        except OSError as error:
            raise BackupError(f"Cannot copy the backup to {folder}: {error.strerror}.") from None
        yield copy


def _meant(file: Path) -> Path:
    try:
        return as_a_shell_reads(file)
    except ValueError as error:
        raise CommandError(f"Cannot find {file}: {error}.") from None
