"""Saving a house to a file."""

import asyncio

from fastapi import Response

from app.houses import file as house_file
from app.rooms.refusals import Reason, require
from app.store import houses, sums
from app.web.rendering import downloads
from app.web.rendering.errors import GAMES_LEFT_OUT, SUMS_AND_GAMES_LEFT_OUT, SUMS_LEFT_OUT
from app.web.routing import Request, Router

router = Router()


@router.page("/r/{token}/export")
async def export(request: Request) -> Response:
    live, house = await request.house()
    room, games = live.room, request.query_params.get("games", "") not in ("", "0")
    hosts = request.is_from_a_host(live)
    require(hosts or not games, Reason.NEEDS_KEY)
    records = await sums.records(request.site.database, live.stored.id) if hosts else {}
    entries = await houses.chronicle_of(request.site.database, live.stored.id, 1, house.games)
    body = await asyncio.to_thread(house_file.write, room, entries, games=games, records=records)
    # Only a host may know whether there are any sums, so every other file is said to lack them.
    if house_file.leaves_games_out(room, games=games):
        name = request.file_name(house.name, GAMES_LEFT_OUT if hosts else SUMS_AND_GAMES_LEFT_OUT)
    elif hosts:
        name = request.file_name(house.name)
    else:
        name = request.file_name(house.name, SUMS_LEFT_OUT)
    return downloads.file(body, name, "json")
