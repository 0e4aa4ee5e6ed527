"""What a teacher reads or prints before and after a lesson. All of it is behind her key.

Forty pupils' year is too much to add up or draw between two moves, so that is done in threads.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any, cast

from fastapi import APIRouter, HTTPException, Request, Response

from app.classes import tables
from app.classes.document import Pupil
from app.classes.roster import Roster
from app.classes.view import Overview
from app.learning import grid, group, record, sheet
from app.learning.questions import Level
from app.learning.record import Record, Report
from app.store import sums
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads, spreadsheets
from app.web.school import context as rendering
from app.web.school.access import class_behind
from app.web.site import site_of

router = APIRouter(prefix="/c/{key}")


@router.api_route("/sums", methods=["GET", "HEAD"])
async def page(request: Request, key: str) -> Response:
    roster, lesson = await _watch(request, key)
    records = await _records(request, roster, roster.class_.pupils)

    def drawn() -> Response:
        reports = _reports(request, records)
        return _show(
            request,
            roster,
            lesson,
            "school/sums.html",
            reports=reports,
            hard=group.hard(records),
            standings=group.facts(report.facts for report in reports.values()),
        )

    return await asyncio.to_thread(drawn)


@router.api_route("/sums/sheets", methods=["GET", "HEAD"])
async def sheets(request: Request, key: str) -> Response:
    """Also for a pupil who has done no sum yet, so that nobody is left without one."""
    roster, lesson = await _watch(request, key)
    wanted = request.query_params.get("person")
    pupils = roster.class_.pupils if wanted is None else [_pupil(roster, wanted)]
    records = await _records(request, roster, pupils)

    def drawn() -> Response:
        level = cast(Level, tables.level_of(roster.class_))
        reports = _reports(request, records)
        chosen = {pupil: sheet.to_print(report, level) for pupil, report in reports.items()}
        return _show(request, roster, lesson, "school/sheets.html", sheets=chosen)

    return await asyncio.to_thread(drawn)


@router.api_route("/sums/{person}", methods=["GET", "HEAD"])
async def of_a_pupil(request: Request, key: str, person: str) -> Response:
    roster, lesson = await _watch(request, key)
    pupil = _pupil(roster, person)
    reports = _reports(request, await _records(request, roster, [pupil]))
    return _show(
        request, roster, lesson, "school/pupil_sums.html", shown=pupil.id, report=reports[pupil.id]
    )


@router.api_route("/sums.csv", methods=["GET", "HEAD"])
async def spreadsheet(request: Request, key: str) -> Response:
    roster, _lesson = await _watch(request, key)
    records = await _records(request, roster, roster.class_.pupils)
    named = {pupil.name: records[pupil.id] for pupil in roster.class_.pupils}
    return downloads.csv_file(
        await asyncio.to_thread(spreadsheets.of_sums, named, visitor_of(request).language),
        downloads.file_name(roster.class_.name),
    )


@router.api_route("/cards", methods=["GET", "HEAD"])
async def cards(request: Request, key: str) -> Response:
    roster, lesson = await _watch(request, key)
    return await asyncio.to_thread(_show, request, roster, lesson, "school/cards.html")


async def _watch(request: Request, key: str) -> tuple[Roster, Overview]:
    return await site_of(request).classes.watch(await class_behind(request, key), teacher=True)


def _pupil(roster: Roster, number: str) -> Pupil:
    for pupil in roster.class_.pupils:
        if str(pupil.id) == number:
            return pupil
    raise HTTPException(404)


async def _records(request: Request, roster: Roster, pupils: Sequence[Pupil]) -> dict[int, Record]:
    """One by one: all at once are some 20,000 rows, and every game would wait for them."""
    database, found = site_of(request).database, {}
    first_week = record.week_of(visitor_of(request).clock) - record.WEEKS_SHOWN
    for pupil in pupils:
        read = await sums.records(database, roster.id, first_week=first_week, only=pupil.id)
        found[pupil.id] = read.get(pupil.id, Record())
    return found


def _reports(request: Request, records: Mapping[int, Record]) -> dict[int, Report]:
    now = visitor_of(request).clock
    return {pupil: record.report(record_, now) for pupil, record_ in records.items()}


def _show(
    request: Request, roster: Roster, lesson: Overview, template: str, **more: Any
) -> Response:
    site = site_of(request)
    here = f"{site.settings.prefix}/c/{request.path_params['key']}"
    context = rendering.context(request, roster, lesson) | more
    return site.pages.page(request, template, here=here, grid=grid, **context)
