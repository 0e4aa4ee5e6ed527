"""The parent's page: what each child of a house can do. It is the host's alone."""

import time

from fastapi import APIRouter, Request, Response

from app.houses import erasing
from app.learning import grid, record, sheet
from app.learning.record import Record, Report
from app.live.table import Table
from app.rooms import labels, seating
from app.rooms.people import Player
from app.rooms.refusals import Reason, require
from app.store import sums
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads, spreadsheets
from app.web.routes.room import change
from app.web.site import site_of, table_at

router = APIRouter(prefix="/r/{token}")


@router.api_route("/sums", methods=["GET", "HEAD"])
async def page(request: Request, token: str) -> Response:
    table, children = await _children(request, token)
    return site_of(request).pages.room(
        request, table, "house/sums.html", reports=_reports(children), grid=grid
    )


@router.api_route("/sums/sheets", methods=["GET", "HEAD"])
async def sheets(request: Request, token: str) -> Response:
    table, children = await _children(request, token)
    wanted = request.query_params.get("person")
    chosen = {
        n: sheet.to_print(r) for n, r in _reports(children).items() if wanted in (None, str(n))
    }
    return site_of(request).pages.room(request, table, "house/sheets.html", sheets=chosen)


@router.api_route("/sums.csv", methods=["GET", "HEAD"])
async def spreadsheet(request: Request, token: str) -> Response:
    table, children = await _children(request, token)
    language = visitor_of(request).language
    figures = site_of(request).pages.screens[language].figures(table.room.game)
    called = labels.of_players(table.room, figures)
    named = {called[player.id]: record_ for player, record_ in children}
    return downloads.csv_file(
        spreadsheets.of_sums(named, language),
        downloads.file_name(table.room.house.name if table.room.house else ""),
    )


@router.post("/sums/erase")
async def erase(request: Request, token: str) -> Response:
    (person,) = await read_form(request, "person")
    return await change(
        request,
        token,
        lambda room, tap: erasing.erase_sums(room, tap, person),
        then=f"/r/{token}/sums",
    )


async def _children(request: Request, token: str) -> tuple[Table, list[tuple[Player, Record]]]:
    """Those who have answered anything, in the order in which they moved in."""
    hall = site_of(request).hall
    table = await table_at(request, token)
    require(
        table.room.house and table.room.is_hosted_by(visitor_of(request).device), Reason.NEEDS_KEY
    )
    first_week = record.week_of(time.time()) - record.WEEKS_SHOWN
    records = await sums.records(hall.database, table.stored.id, first_week=first_week)
    return table, [(p, records[p.id]) for p in seating.people(table.room) if p.id in records]


def _reports(children: list[tuple[Player, Record]]) -> dict[int, Report]:
    return {player.id: record.report(record_, time.time()) for player, record_ in children}
