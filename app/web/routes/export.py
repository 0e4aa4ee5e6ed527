"""Saving a house to a file."""

import asyncio
import unicodedata
from urllib.parse import quote

from fastapi import Request, Response

from app.houses import file as house_file
from app.rooms.refusals import Reason, RefusalError, require
from app.store import houses
from app.web.guards.visitors import visitor_of
from app.web.rendering.answers import GAMES_LEFT_OUT
from app.web.site import site_of


async def export(request: Request, token: str) -> Response:
    hall = site_of(request).hall
    table = await hall.table(token, fresh=True)
    room, house = table.room, table.room.house
    if house is None:
        raise RefusalError(Reason.NOT_A_HOUSE)
    games = request.query_params.get("games", "") not in ("", "0")
    require(not games or visitor_of(request).device == room.host, Reason.HOST_ONLY)
    entries = await houses.chronicle_of(hall.database, table.stored.id, 1, house.games)
    name = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in house.name)
    name = name.strip("-") or "ustolu"
    if house_file.leaves_games_out(room, house, games=games):
        # Said in the name, because programs and older servers rely on the fields as they are.
        name = site_of(request).pages.say(request, GAMES_LEFT_OUT._replace(detail=name))
    saved_as = f"filename=ustolu.json; filename*=UTF-8''{quote(name)}.json"
    return Response(
        await asyncio.to_thread(house_file.write, room, house, entries, games=games),
        headers={"content-disposition": f"attachment; {saved_as}"},
        media_type="application/json",
    )
