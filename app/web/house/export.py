"""Saving a house to a file."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.houses import file as house_file
from app.rooms.refusals import Reason, require
from app.store import houses, sums
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads
from app.web.rendering.errors import GAMES_LEFT_OUT, SUMS_AND_GAMES_LEFT_OUT, SUMS_LEFT_OUT
from app.web.site import house_at, site_of

router = APIRouter()


@router.api_route("/r/{token}/export", methods=["GET", "HEAD"])
async def export(request: Request, token: str) -> Response:
    site, (live, house) = site_of(request), await house_at(request, token)
    room, games = live.room, request.query_params.get("games", "") not in ("", "0")
    hosts = room.is_hosted_by(visitor_of(request).device)
    require(hosts or not games, Reason.NEEDS_KEY)
    records = await sums.records(site.database, live.stored.id) if hosts else {}
    entries = await houses.chronicle_of(site.database, live.stored.id, 1, house.games)
    body = await asyncio.to_thread(house_file.write, room, entries, games=games, records=records)
    name = downloads.file_name(house.name)
    # Only a host may know whether there are any sums, so every other file is said to lack them.
    if house_file.leaves_games_out(room, games=games):
        lacks = GAMES_LEFT_OUT if hosts else SUMS_AND_GAMES_LEFT_OUT
        name = site.pages.say(request, lacks._replace(detail=name))
    elif not hosts:
        name = site.pages.say(request, SUMS_LEFT_OUT._replace(detail=name))
    return downloads.json_file(body, name)
