"""What a teacher reads or prints before and after a lesson. All of it is behind her key."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.live import classes
from app.store import sums
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads, spreadsheets
from app.web.site import site_of

router = APIRouter(prefix="/c/{key}")


@router.api_route("/sums.csv", methods=["GET", "HEAD"])
async def spreadsheet(request: Request, key: str) -> Response:
    hall = site_of(request).hall
    class_ = await classes.read(hall, key)
    records = await sums.records(hall.database, class_.id)
    named = {pupil.name: records[pupil.id] for pupil in class_.room.players if pupil.id in records}
    return downloads.csv_file(
        await asyncio.to_thread(spreadsheets.of_sums, named, visitor_of(request).language),
        downloads.file_name(class_.classroom.name),
    )
