"""The parent's page: what each child of a house can do. It is the host's alone."""

from fastapi import APIRouter, Request, Response

from app.houses import erasing
from app.houses.house import House, house_of
from app.learning import grid, record, sheet
from app.learning.record import Record, Report
from app.live.room import LiveRoom
from app.rooms import answers, commands, labels, seating
from app.rooms.people import Player
from app.rooms.refusals import Reason, require
from app.store import sums
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads, spreadsheets
from app.web.room.page import change
from app.web.site import room_at, site_of

router = APIRouter(prefix="/r/{token}")
GROWN_UP = 18


@router.api_route("/sums", methods=["GET", "HEAD"])
async def page(request: Request, token: str) -> Response:
    live, people = await _people(request, token)
    return site_of(request).pages.room(
        request,
        live,
        "house/sums.html",
        reports={player.id: _report(request, own) for player, own in people if own.sums},
        grown_ups={player.id for player, _own in people if _is_grown_up(player)},
        grid=grid,
    )


@router.api_route("/sums/sheets", methods=["GET", "HEAD"])
async def sheets(request: Request, token: str) -> Response:
    """For one person, or else for every child."""
    live, people = await _people(request, token)
    wanted = request.query_params.get("person")
    chosen = {
        player.id: sheet.to_print(
            _report(request, own), answers.level_on_paper(player, has_answered=bool(own.sums))
        )
        for player, own in people
        if (wanted == str(player.id) if wanted else not _is_grown_up(player))
    }
    return site_of(request).pages.room(request, live, "house/sheets.html", sheets=chosen)


@router.api_route("/sums.csv", methods=["GET", "HEAD"])
async def spreadsheet(request: Request, token: str) -> Response:
    live, people = await _people(request, token)
    language = visitor_of(request).language
    figures = site_of(request).pages.screens[language].figures(live.room.game)
    called = labels.of_players(live.room, figures)
    named = {called[player.id]: own for player, own in people}
    return downloads.csv_file(
        spreadsheets.of_sums(named, language),
        downloads.file_name(house_of(live.room).name),
    )


@router.post("/sums/erase")
async def erase(request: Request, token: str) -> Response:
    (person,) = await read_form(request, "person")
    return await change(
        request,
        token,
        lambda room, tap: erasing.erase_sums(room, tap, commands.typed(person, int)),
        then=f"/r/{token}/sums",
    )


async def _people(request: Request, token: str) -> tuple[LiveRoom, list[tuple[Player, Record]]]:
    """In the order in which they moved in, but the grown-ups last."""
    live_rooms = site_of(request).rooms
    live = await room_at(request, token)
    hosts = live.room.is_hosted_by(visitor_of(request).device)
    require(isinstance(live.room.kind, House) and hosts, Reason.NEEDS_KEY)
    first_week = record.week_of(visitor_of(request).clock) - record.WEEKS_SHOWN
    records = await sums.records(live_rooms.database, live.stored.id, first_week=first_week)
    people = sorted(seating.people(live.room), key=_is_grown_up)
    return live, [(player, records.get(player.id, Record())) for player in people]


def _is_grown_up(player: Player) -> bool:
    return (player.age or 0) >= GROWN_UP


def _report(request: Request, own: Record) -> Report:
    return record.report(own, visitor_of(request).clock)
