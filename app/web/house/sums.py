"""The parent's page: what each child of a house can do. It is the host's alone."""

from fastapi import Response

from app.houses import erasing
from app.houses.house import House, house_of
from app.learning import grid, record, sheet
from app.learning.record import Record, Report
from app.live.room import LiveRoom
from app.rooms import answers, commands, labels, seating
from app.rooms.people import Player
from app.rooms.refusals import Reason, require
from app.store import sums
from app.web.rendering import downloads, spreadsheets
from app.web.room.page import change
from app.web.routing import Request, Router

router = Router("/r/{token}")
GROWN_UP = 18


@router.page("/sums")
async def page(request: Request) -> Response:
    live, people = await _people(request)
    return request.room_page(
        live,
        "house/sums.html",
        reports={player.id: _report(request, own) for player, own in people if own.sums},
        grown_ups={player.id for player, _own in people if _is_grown_up(player)},
        grid=grid,
    )


@router.page("/sums/sheets")
async def sheets(request: Request) -> Response:
    """For one person, or else for every child."""
    live, people = await _people(request)
    wanted = request.query_params.get("person")
    chosen = {
        player.id: sheet.to_print(
            _report(request, own), answers.level_on_paper(player, has_answered=bool(own.sums))
        )
        for player, own in people
        if (wanted == str(player.id) if wanted else not _is_grown_up(player))
    }
    return request.room_page(live, "house/sheets.html", sheets=chosen)


@router.page("/sums.csv")
async def spreadsheet(request: Request) -> Response:
    live, people = await _people(request)
    called = labels.of_players(live.room, request.screens.figures(live.room.game))
    named = {called[player.id]: own for player, own in people}
    body = spreadsheets.of_sums(named, request.visitor.language)
    return downloads.file(body, request.file_name(house_of(live.room).name), "csv")


@router.post("/sums/erase")
async def erase(request: Request, token: str) -> Response:
    (person,) = await request.fields("person")
    return await change(
        request,
        lambda room, tap: erasing.erase_sums(room, tap, commands.typed(person, int)),
        then=f"/r/{token}/sums",
    )


async def _people(request: Request) -> tuple[LiveRoom, list[tuple[Player, Record]]]:
    """The house, and each person with their record: the children first, then the grown-ups."""
    live = await request.room()
    hosts = request.is_from_a_host(live)
    require(isinstance(live.room.kind, House) and hosts, Reason.NEEDS_KEY)
    first_week = record.week_of(request.visitor.clock) - record.WEEKS_SHOWN
    records = await sums.records(request.site.database, live.stored.id, first_week=first_week)
    people = sorted(seating.people(live.room), key=_is_grown_up)
    return live, [(player, records.get(player.id, Record())) for player in people]


def _is_grown_up(player: Player) -> bool:
    return (player.age or 0) >= GROWN_UP


def _report(request: Request, own: Record) -> Report:
    return record.report(own, request.visitor.clock)
