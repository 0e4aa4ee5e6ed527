"""Making a house, and keeping it: its file, its card, its chronicle and its link."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from fastapi import Response

from app.houses import erasing, story, upkeep
from app.houses import file as house_file
from app.houses import view as house_view
from app.houses.house import House
from app.rooms import codes, commands, names
from app.rooms.changes import Change
from app.rooms.refusals import Reason, RefusalError
from app.store import houses, matches, rooms, visits
from app.web.guards import forms, once
from app.web.guards.forms import PAGE
from app.web.home import home_page
from app.web.rendering.errors import problem_for
from app.web.room.page import change, revive
from app.web.routing import Request, Router

LINES_ON_A_PAGE = 50

router = Router()


@router.post("/houses")
async def open_house(request: Request) -> Response:
    nonce, game, house, name, ours = await request.fields(PAGE, "game", "house", "name", "ours")
    if ours and (token := await _own_house(request)):
        with suppress(RefusalError):
            live = await request.site.rooms.find(token, fresh=False)
            await live.apply(request.visitor.device, partial(upkeep.bring_out, game=game))
        return request.go_to(f"/r/{token}")
    try:
        room = upkeep.open_house(game, request.visitor.device, house, name)
        request.site.limits.count_new_room(request.visitor)
    except RefusalError as refusal:
        return await home_page(request, problem_for(refusal))
    token = once.token_for(request, nonce, game, house, name)
    return request.go_to(f"/r/{await request.site.rooms.open(room, token=token)}")


async def _own_house(request: Request) -> str | None:
    """The link of a house where this device is a host, or else of one where it has a player."""
    device = request.visitor.device
    visited = await visits.rooms_of(request.site.database, device)
    homes = [
        each for each in visited if isinstance(each.room.kind, House) and not each.room.deleted
    ]
    hosted = [each.token for each in homes if each.room.is_hosted_by(device)]
    return next(iter(hosted or [each.token for each in homes if each.room.owned_by(device)]), None)


@router.post("/houses/import")
async def import_house(request: Request) -> Response:
    try:
        fields, file = await forms.read(request, house_file.LARGEST, Reason.FILE_TOO_LARGE)
        data, nonce = file.data if file else b"", fields.get(PAGE, "")
        request.site.limits.count_new_room(request.visitor)
        room, entries, records = await asyncio.to_thread(
            house_file.read, data, request.visitor.device, time.time()
        )
    except RefusalError as refusal:
        return await home_page(request, problem_for(refusal))
    token = once.token_for(request, nonce, data)
    token = await request.site.rooms.open(room, entries, token=token, records=records)
    return request.go_to(f"/r/{token}")


@router.page("/r/{token}/card")
async def card(request: Request, token: str) -> Response:
    live, _ = await request.house()
    return request.room_page(live, "house/card.html", invite=request.invite_to_keep(f"/r/{token}"))


@router.page("/r/{token}/chronicle")
async def chronicle(request: Request) -> Response:
    live, house = await request.house()
    asked = request.number("from")
    last = house.games if asked is None else min(asked, house.games)
    first = max(last - LINES_ON_A_PAGE + 1, 1)
    entries = await houses.chronicle_of(request.site.database, live.stored.id, 1, last)
    figures = request.screens.figures(live.room.game)
    told = story.milestones(live.room, entries)
    lines = house_view.lines(live.room, entries[first - 1 :][::-1], figures, told)
    moved_out = []
    if request.is_from_a_host(live):
        named = await matches.names_in(request.site.database, live.stored.id)
        named |= {who.id: who.name for e in entries for who in e.players.values() if who.name}
        moved_out = erasing.moved_out(live.room, named)
    return request.room_page(
        live, "house/chronicle.html", lines=lines, older=first - 1, moved_out=moved_out
    )


@router.post("/r/{token}/forget")
async def forget_name(request: Request, token: str) -> Response:
    (person,) = await request.fields("person")
    return await change(
        request,
        lambda room, tap: erasing.forget_name(room, tap, commands.typed(person, int)),
        then=f"/r/{token}/chronicle",
    )


@router.post("/r/{token}/keep")
async def keep(request: Request) -> Response:
    (name,) = await request.fields("house")
    live = await request.room()
    if request.is_from_a_host(live):
        try:
            names.tidy_house(name)
        except RefusalError as refusal:
            # The name goes back into its own field, to be put right.
            return request.room_page(live, problem=problem_for(refusal), typed_house=name)
    return await change(request, lambda room, tap: upkeep.keep(room, tap, name))


@router.post("/r/{token}/house")
async def rename(request: Request) -> Response:
    (name,) = await request.fields("house")
    return await change(request, lambda room, tap: Change(upkeep.rename(room, tap, name)))


@router.post("/r/{token}/restore")
async def restore(request: Request, token: str) -> Response:
    await revive(request, token, upkeep.restore)
    return request.go_to(f"/r/{token}")


@router.post("/r/{token}/erase")
async def erase(request: Request) -> Response:
    live = await request.room(even_deleted=True)
    await live.apply(request.visitor.device, erasing.erase_house, even_deleted=True)
    return request.go_to("/")


@router.post("/r/{token}/relink")
async def relink(request: Request, token: str) -> Response:
    (version,) = await request.fields("version")
    # A link is replaced only once, so the position that the form names will do for a nonce.
    asked = once.token_for(request, version)
    new = rooms.new_token() if await rooms.find(request.site.database, asked) else asked
    try:
        return await change(
            request, lambda room, tap: codes.relink(room, tap, token, new), then=f"/r/{new}"
        )
    except RefusalError:
        # The old link is gone. If this same form took it away, its sender is shown the new one.
        if await rooms.find(request.site.database, asked) is None:
            raise
        return request.go_to(f"/r/{asked}")


@router.post("/r/{token}/follow")
async def follow(request: Request, token: str) -> Response:
    """From a replaced link to the new one. Only those who may follow still have a visit there."""
    await request.fields()
    for stored in await visits.rooms_of(request.site.database, request.visitor.device):
        if stored.room.former_link == token:
            return request.go_to(f"/r/{stored.token}")
    raise RefusalError(Reason.NO_SUCH_ROOM)
