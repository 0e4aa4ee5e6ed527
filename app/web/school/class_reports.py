"""What a teacher reads or prints before and after a lesson. All of it is behind her key.

Forty pupils' year is too much to add up or draw between two moves, so that is done in threads.
"""

import asyncio
from collections.abc import Mapping, Sequence
from typing import cast

from fastapi import HTTPException, Response

from app.classes import tables
from app.classes.document import Pupil
from app.classes.roster import Roster
from app.learning import grid, group, record, sheet
from app.learning.questions import Level
from app.learning.record import Record, Report
from app.store import sums
from app.web.rendering import downloads, spreadsheets
from app.web.routing import Request, Router
from app.web.school.class_page import for_the_teacher

router = Router("/c/{key}")


@router.page("/sums")
async def of_the_class(request: Request) -> Response:
    page = await for_the_teacher(request)
    records = await _records(request, page.roster, page.roster.class_.pupils)

    def drawn() -> Response:
        reports = _reports(request, records)
        hard, standings = group.hard(records), group.facts(r.facts for r in reports.values())
        return page.show(
            "school/sums.html", grid=grid, reports=reports, hard=hard, standings=standings
        )

    return await asyncio.to_thread(drawn)


@router.page("/sums/sheets")
async def sheets(request: Request) -> Response:
    """Sheets of sums to print, also for pupils who have not answered any yet."""
    page = await for_the_teacher(request)
    wanted = request.query_params.get("person")
    pupils = page.roster.class_.pupils if wanted is None else [_pupil(page.roster, wanted)]
    records = await _records(request, page.roster, pupils)

    def drawn() -> Response:
        level = cast(Level, tables.level_of(page.roster.class_))
        reports = _reports(request, records)
        chosen = {pupil: sheet.to_print(report, level) for pupil, report in reports.items()}
        return page.show("school/sheets.html", grid=grid, sheets=chosen)

    return await asyncio.to_thread(drawn)


@router.page("/sums/{person}")
async def of_a_pupil(request: Request, person: str) -> Response:
    page = await for_the_teacher(request)
    pupil = _pupil(page.roster, person)
    reports = _reports(request, await _records(request, page.roster, [pupil]))
    return page.show("school/pupil_sums.html", grid=grid, shown=pupil.id, report=reports[pupil.id])


@router.page("/sums.csv")
async def spreadsheet(request: Request) -> Response:
    page = await for_the_teacher(request)
    records = await _records(request, page.roster, page.roster.class_.pupils)
    named = {pupil.name: records[pupil.id] for pupil in page.roster.class_.pupils}
    body = await asyncio.to_thread(spreadsheets.of_sums, named, request.visitor.language)
    return downloads.file(body, request.file_name(page.roster.class_.name), "csv")


@router.page("/cards")
async def cards(request: Request) -> Response:
    page = await for_the_teacher(request)
    invite = request.invite if "numeric" in request.query_params else request.invite_to_keep
    printed = invite(f"/k/{page.roster.class_.entrance}")
    return await asyncio.to_thread(page.show, "school/cards.html", printed=printed)


def _pupil(roster: Roster, number: str) -> Pupil:
    for pupil in roster.class_.pupils:
        if str(pupil.id) == number:
            return pupil
    raise HTTPException(404)


async def _records(request: Request, roster: Roster, pupils: Sequence[Pupil]) -> dict[int, Record]:
    """Reads the records one by one. All at once are 20,000 rows, and would hold up every game."""
    database, found = request.site.database, {}
    first_week = record.week_of(request.visitor.clock) - record.WEEKS_SHOWN
    for pupil in pupils:
        read = await sums.records(database, roster.id, first_week=first_week, only=pupil.id)
        found[pupil.id] = read.get(pupil.id, Record())
    return found


def _reports(request: Request, records: Mapping[int, Record]) -> dict[int, Report]:
    now = request.visitor.clock
    return {pupil: record.report(record_, now) for pupil, record_ in records.items()}
