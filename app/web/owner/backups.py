"""The owner's page: a backup to download, and houses brought back from one."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO

from fastapi import APIRouter, Request, Response

from app.rooms.refusals import Reason, RefusalError
from app.store import backups
from app.store.backups import BackupError
from app.store.rescue import rescue
from app.web.guards import forms
from app.web.owner.page import front_desk, require_owner
from app.web.owner.tools import tools_of
from app.web.rendering import downloads
from app.web.rendering.errors import BACKUP_TOO_LARGE, DISK_FAILED, NOT_A_BACKUP
from app.web.site import site_of

LARGEST_MB = 50
_MB = 1024 * 1024

router = APIRouter(prefix="/owner/{key}")


@router.get("/backup")
async def download(request: Request, key: str) -> Response:
    """Made whole before it is sent, so that a failure is a page and not half a file. A family's
    stays in memory, so it can be had from a full disk too."""
    await require_owner(request, key)
    file = SpooledTemporaryFile(LARGEST_MB * _MB)  # noqa: SIM115 (it outlives this call)
    try:
        async with tools_of(request).one_at_a_time:
            await backups.write(site_of(request).database, file)
    except OSError:
        return await front_desk(request, key, DISK_FAILED)
    return downloads.backup_file(
        _pieces(file), file.tell(), time.strftime("ustolu-%Y-%m-%d.backup.gz")
    )


@router.post("/rescue")
async def from_a_file(request: Request, key: str) -> Response:
    await require_owner(request, key)
    try:
        _fields, file = await forms.read(request, LARGEST_MB * _MB, Reason.FILE_TOO_LARGE)
        with TemporaryDirectory(prefix="ustolu-") as folder:
            path = Path(folder, "backup")
            await asyncio.to_thread(path.write_bytes, file.data if file else b"")
            return await _bring_back(request, key, path)
    except RefusalError as refusal:
        if refusal.reason is not Reason.FILE_TOO_LARGE:
            raise
        return await front_desk(request, key, BACKUP_TOO_LARGE._replace(detail=str(LARGEST_MB)))
    except OSError:
        return await front_desk(request, key, DISK_FAILED)


@router.post("/rescue/daily")
async def from_a_day(request: Request, key: str) -> Response:
    await require_owner(request, key)
    (name,), daily = await forms.read_form(request, "name"), tools_of(request).daily
    for kept in daily.kept() if daily else ():
        if kept.path.name == name:
            return await _bring_back(request, key, kept.path)
    return await front_desk(request, key, NOT_A_BACKUP)


async def _bring_back(request: Request, key: str, path: Path) -> Response:
    site = site_of(request)
    try:
        async with tools_of(request).one_at_a_time:
            houses, classes = await rescue(site.database, path)
    except BackupError:
        return await front_desk(request, key, NOT_A_BACKUP)
    except OSError:
        return await front_desk(request, key, DISK_FAILED)
    counts = f"brought={houses.brought}&had={houses.here_already}"
    if any(classes):
        counts += f"&classes={classes.brought}&classes_had={classes.here_already}"
    return site.pages.go_to(f"/owner/{key}?{counts}")


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(_MB):
            yield piece
