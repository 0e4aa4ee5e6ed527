"""`ustolu backup` and `ustolu restore`."""

import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from app.commands import opening
from app.commands.errors import CommandError
from app.store import backups
from app.store.backups import BackupError
from app.web import stopping


def backup(
    file: Annotated[Path, typer.Argument(help="Such as ustolu.backup.gz.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
) -> None:
    """Write the whole database to a file. Games may go on meanwhile."""
    stopping.stop_as_on_ctrl_c()
    url = opening.settings().database_url
    if file.exists() and not overwrite:
        raise CommandError(f"{file} exists. To replace it, add --overwrite.")
    try:
        # Only its owner may read it, for it holds every link. It gets its name once it is whole.
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".ustolu-") as folder:
            unfinished = Path(folder, "backup")
            unfinished.touch(mode=0o600)
            with unfinished.open("wb") as out:
                count = opening.on_database(url, lambda db: backups.write(db, out), as_it_is=True)
                out.flush()
                os.fsync(out.fileno())
            unfinished.replace(file)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
    except BackupError as error:
        raise CommandError(str(error)) from error
    typer.echo(f"Backed up {count} rooms and houses to {file}.")


def restore(
    file: Path,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the rooms that the database has.")
    ] = False,
) -> None:
    """Fill the database from a backup, made on either kind of database. Stop the server first."""
    stopping.stop_as_on_ctrl_c()
    url = opening.settings().database_url
    try:
        count = opening.on_database(
            url, lambda db: backups.restore(db, file, overwrite=overwrite), as_it_is=True
        )
    except BackupError as error:
        raise CommandError(f"{error} Nothing was changed.") from error
    typer.echo(f"Restored {count} rooms and houses.")
