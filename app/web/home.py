"""The home page, and opening a room from it."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

from fastapi import Response

from app.live.room_copy import new_tap
from app.rooms import ages, arrivals, bots, commands, play
from app.rooms.refusals import RefusalError
from app.store import classes, daily_backups, visits
from app.store.housekeeping import CLASS_IDLE_MONTHS, IDLE_DAYS
from app.web.guards import once
from app.web.guards.forms import PAGE
from app.web.guards.near import is_at_home
from app.web.rendering.errors import Problem, problem_for
from app.web.routing import Request, Router

router = Router()


@router.page("/")
async def home(request: Request) -> Response:
    return await home_page(request)


@router.page("/privacy")
async def privacy(request: Request) -> Response:
    kept = daily_backups.KEPT if request.site.daily_backups else 0
    return request.page(
        "privacy.html",
        idle_days=IDLE_DAYS,
        class_months=CLASS_IDLE_MONTHS,
        backups_kept=kept,
    )


@router.post("/rooms")
async def open_room(request: Request) -> Response:
    device = request.visitor.device
    nonce, game, name, bot, age = await request.fields(PAGE, "game", "name", "bot", "age")
    try:
        room = arrivals.open_room(game, device, name)
        tap = new_tap(device, {device})
        if age:
            room = ages.give(room, tap, room.held_by(device)[0], commands.typed(age, int))
        if bot:
            room = bots.add(room, tap, bot)
        request.site.limits.count_new_room(request.visitor)
    except RefusalError as refusal:
        return await home_page(request, problem_for(refusal))
    token = once.token_for(request, nonce, game, name, bot, age)
    token = await request.site.rooms.open(room, token=token)
    if bot:
        # If the form came twice, the game has begun.
        with suppress(RefusalError):
            await (await request.site.rooms.find(token, fresh=False)).apply(device, play.start)
    return request.go_to(f"/r/{token}")


async def home_page(
    request: Request, problem: Problem | None = None, typed: Mapping[str, str] | None = None
) -> Response:
    """`typed` is what a refused form held, to be put back."""
    database, device = request.site.database, request.visitor.device
    listed = [
        request.screens.summary(stored, request.visitor)
        for stored in await visits.rooms_of(database, device)
        if not stored.room.deleted or stored.room.is_hosted_by(device)
    ]
    taught = {
        each.key: each.class_.name
        for each in await classes.listed(database, classes.visited_by(device))
        if device in each.class_.teachers
    }
    return request.page(
        "home.html",
        problem,
        rooms=listed,
        at_home=is_at_home(request),
        classes=taught,
        typed=typed or {},
        nonce=secrets.token_hex(12),
    )
