"""The owner's page: a backup to download, and houses brought back from one."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO

from fastapi import Response

from app.rooms.refusals import Reason, RefusalError
from app.store import backups
from app.store.backups import BackupError
from app.store.rescue import rescue
from app.web.guards import forms
from app.web.owner.page import OWNER_ONLY, owners_page
from app.web.rendering import downloads
from app.web.rendering.errors import BACKUP_TOO_LARGE, DISK_FAILED, NOT_A_BACKUP
from app.web.routing import Request, Router

LARGEST_MB = 50
_MB = 1024 * 1024

router = Router("/owner/{key}", dependencies=OWNER_ONLY)


@router.get("/backup")
async def download(request: Request) -> Response:
    """Made whole before it is sent, so that a failure is a page and not half a file. A family's
    stays in memory, so it can be had from a full disk too."""
    file = SpooledTemporaryFile(LARGEST_MB * _MB)  # noqa: SIM115 (it outlives this call)
    try:
        async with request.site.backup_lock:
            await backups.write(request.site.database, file)
    except OSError:
        return await owners_page(request, DISK_FAILED)
    return downloads.backup_file(
        _pieces(file), file.tell(), time.strftime("ustolu-%Y-%m-%d.backup.gz")
    )


@router.post("/rescue")
async def from_a_file(request: Request, key: str) -> Response:
    try:
        _fields, file = await forms.read(request, LARGEST_MB * _MB, Reason.FILE_TOO_LARGE)
        with TemporaryDirectory(prefix="ustolu-") as folder:
            path = Path(folder, "backup")
            await asyncio.to_thread(path.write_bytes, file.data if file else b"")
            return await _bring_back(request, key, path)
    except RefusalError as refusal:
        if refusal.reason is not Reason.FILE_TOO_LARGE:
            raise
        return await owners_page(request, BACKUP_TOO_LARGE._replace(detail=str(LARGEST_MB)))
    except OSError:
        return await owners_page(request, DISK_FAILED)


@router.post("/rescue/daily")
async def from_a_day(request: Request, key: str) -> Response:
    (name,), daily = await request.fields("name"), request.site.daily_backups
    for kept in daily.kept() if daily else ():
        if kept.path.name == name:
            return await _bring_back(request, key, kept.path)
    return await owners_page(request, NOT_A_BACKUP)


async def _bring_back(request: Request, key: str, path: Path) -> Response:
    try:
        async with request.site.backup_lock:
            houses, classes = await rescue(request.site.database, path)
    except BackupError:
        return await owners_page(request, NOT_A_BACKUP)
    except OSError:
        return await owners_page(request, DISK_FAILED)
    counts = f"brought={houses.brought}&had={houses.here_already}"
    if any(classes):
        counts += f"&classes={classes.brought}&classes_had={classes.here_already}"
    return request.go_to(f"/owner/{key}?{counts}")


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(_MB):
            yield piece
