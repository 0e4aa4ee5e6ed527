"""Making a house, and keeping it: its file, its card, its chronicle and its link."""

import asyncio
import time

from fastapi import APIRouter, Request, Response

from app.houses import erasing, story, upkeep
from app.houses import file as house_file
from app.houses import view as house_view
from app.rooms import codes, commands, names
from app.rooms.changes import Change
from app.rooms.refusals import Reason, RefusalError
from app.store import houses, matches, rooms, visits
from app.web.guards import forms, once
from app.web.guards.forms import PAGE, read_form
from app.web.guards.visitors import visitor_of
from app.web.home import home_page
from app.web.rendering.errors import problem_for
from app.web.room.page import change, revive
from app.web.site import house_at, room_at, site_of

LINES_ON_A_PAGE = 50

router = APIRouter()


@router.post("/houses")
async def open_house(request: Request) -> Response:
    site = site_of(request)
    nonce, game, house, name = await read_form(request, PAGE, "game", "house", "name")
    try:
        room = upkeep.open_house(game, visitor_of(request).device, house, name)
        site.limits.count_new_room(visitor_of(request))
    except RefusalError as refusal:
        return await home_page(request, problem_for(refusal), {"house": house, "name": name})
    token = once.token_for(request, nonce, game, house, name)
    return site.pages.go_to(f"/r/{await site.rooms.open(room, token=token)}")


@router.post("/houses/import")
async def import_house(request: Request) -> Response:
    site = site_of(request)
    try:
        fields, file = await forms.read(request, house_file.LARGEST, Reason.FILE_TOO_LARGE)
        data, nonce = file.data if file else b"", fields.get(PAGE, "")
        site.limits.count_new_room(visitor_of(request))
        room, entries, records = await asyncio.to_thread(
            house_file.read, data, visitor_of(request).device, time.time()
        )
    except RefusalError as refusal:
        return await home_page(request, problem_for(refusal))
    token = once.token_for(request, nonce, data)
    return site.pages.go_to(
        f"/r/{await site.rooms.open(room, entries, token=token, records=records)}"
    )


@router.api_route("/r/{token}/card", methods=["GET", "HEAD"])
async def card(request: Request, token: str) -> Response:
    live, _ = await house_at(request, token)
    return site_of(request).pages.room(request, live, "house/card.html")


@router.api_route("/r/{token}/chronicle", methods=["GET", "HEAD"])
async def chronicle(request: Request, token: str) -> Response:
    site, (live, house) = site_of(request), await house_at(request, token)
    asked = request.query_params.get("from", "")[:9]
    last = min(int(asked), house.games) if asked.isdecimal() else house.games
    first = max(last - LINES_ON_A_PAGE + 1, 1)
    entries = await houses.chronicle_of(site.database, live.stored.id, 1, last)
    figures = site.pages.screens[visitor_of(request).language].figures(live.room.game)
    told = story.milestones(live.room, entries)
    lines = house_view.lines(live.room, entries[first - 1 :][::-1], figures, told)
    named: dict[int, str] = {}
    if hosts := live.room.is_hosted_by(visitor_of(request).device):
        named = await matches.names_in(site.database, live.stored.id)
        named |= {who.id: who.name for e in entries for who in e.players.values() if who.name}
    moved_out = erasing.moved_out(live.room, named) if hosts else []
    return site.pages.room(
        request, live, "house/chronicle.html", lines=lines, older=first - 1, moved_out=moved_out
    )


@router.post("/r/{token}/forget")
async def forget_name(request: Request, token: str) -> Response:
    (person,) = await read_form(request, "person")
    return await change(
        request,
        token,
        lambda room, tap: erasing.forget_name(room, tap, commands.typed(person, int)),
        then=f"/r/{token}/chronicle",
    )


@router.post("/r/{token}/keep")
async def keep(request: Request, token: str) -> Response:
    site, (name,) = site_of(request), await read_form(request, "house")
    live = await room_at(request, token)
    if live.room.is_hosted_by(visitor_of(request).device):
        try:
            names.tidy_house(name)
        except RefusalError as refusal:
            # The name goes back into its own field, to be put right.
            return site.pages.room(request, live, problem=problem_for(refusal), typed_house=name)
    return await change(request, token, lambda room, tap: upkeep.keep(room, tap, name))


@router.post("/r/{token}/house")
async def rename(request: Request, token: str) -> Response:
    (name,) = await read_form(request, "house")
    return await change(request, token, lambda room, tap: Change(upkeep.rename(room, tap, name)))


@router.post("/r/{token}/restore")
async def restore(request: Request, token: str) -> Response:
    await revive(request, token, upkeep.restore)
    return site_of(request).pages.go_to(f"/r/{token}")


@router.post("/r/{token}/erase")
async def erase(request: Request, token: str) -> Response:
    live = await room_at(request, token, even_deleted=True)
    await live.apply(visitor_of(request).device, erasing.erase_house, even_deleted=True)
    return site_of(request).pages.go_to("/")


@router.post("/r/{token}/relink")
async def relink(request: Request, token: str) -> Response:
    site, (version,) = site_of(request), await read_form(request, "version")
    # A link is replaced only once, so the position that the form names will do for a nonce.
    asked = once.token_for(request, version)
    new = rooms.new_token() if await rooms.find(site.database, asked) else asked
    try:
        return await change(
            request, token, lambda room, tap: codes.relink(room, tap, token, new), then=f"/r/{new}"
        )
    except RefusalError:
        # The old link is gone. If this same form took it away, its sender is shown the new one.
        if await rooms.find(site.database, asked) is None:
            raise
        return site.pages.go_to(f"/r/{asked}")


@router.post("/r/{token}/follow")
async def follow(request: Request, token: str) -> Response:
    """From a replaced link to the new one. Only those who may follow still have a visit there."""
    site = site_of(request)
    await read_form(request)
    for stored in await visits.rooms_of(site.database, visitor_of(request).device):
        if stored.room.former_link == token:
            return site.pages.go_to(f"/r/{stored.token}")
    raise RefusalError(Reason.NO_SUCH_ROOM)
