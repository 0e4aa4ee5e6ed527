"""The home page, and opening a room from it."""

import secrets
from collections.abc import Mapping
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from app.live.room_copy import new_tap
from app.rooms import ages, arrivals, bots, commands, play
from app.rooms.refusals import RefusalError
from app.store import classes, daily_backups, visits
from app.store.housekeeping import CLASS_IDLE_MONTHS, IDLE_DAYS
from app.web.guards import once
from app.web.guards.forms import PAGE, read_form
from app.web.guards.visitors import visitor_of
from app.web.owner.tools import tools_of
from app.web.rendering.errors import Problem, problem_for
from app.web.site import site_of

router = APIRouter()


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    return await home_page(request)


@router.api_route("/privacy", methods=["GET", "HEAD"])
async def privacy(request: Request) -> Response:
    kept = daily_backups.KEPT if tools_of(request).daily else 0
    pages = site_of(request).pages
    return pages.page(
        request,
        "privacy.html",
        idle_days=IDLE_DAYS,
        class_months=CLASS_IDLE_MONTHS,
        backups_kept=kept,
    )


@router.post("/rooms")
async def open_room(request: Request) -> Response:
    site, device = site_of(request), visitor_of(request).device
    nonce, game, name, bot, age = await read_form(request, PAGE, "game", "name", "bot", "age")
    try:
        room = arrivals.open_room(game, device, name)
        tap = new_tap(device, {device})
        if age:
            room = ages.give(room, tap, room.held_by(device)[0], commands.typed(age, int))
        if bot:
            room = bots.add(room, tap, bot)
        site.limits.count_new_room(visitor_of(request))
    except RefusalError as refusal:
        return await home_page(request, problem_for(refusal))
    token = await site.rooms.open(room, token=once.token_for(request, nonce, game, name, bot, age))
    if bot:
        # If the form came twice, the game has begun.
        with suppress(RefusalError):
            await (await site.rooms.find(token, fresh=False)).apply(device, play.start)
    return site.pages.go_to(f"/r/{token}")


async def home_page(
    request: Request, problem: Problem | None = None, typed: Mapping[str, str] | None = None
) -> Response:
    """`typed` is what a refused form held, to be put back."""
    site, visitor = site_of(request), visitor_of(request)
    screens = site.pages.screens[visitor.language]
    visited = await visits.rooms_of(site.database, visitor.device)
    listed = [
        screens.summary(stored, visitor)
        for stored in visited
        if not stored.room.deleted or stored.room.is_hosted_by(visitor.device)
    ]
    taught = {
        each.key: each.class_.name
        for each in await classes.listed(site.database, classes.visited_by(visitor.device))
        if visitor.device in each.class_.teachers
    }
    return site.pages.page(
        request,
        "home.html",
        problem,
        rooms=listed,
        classes=taught,
        typed=typed or {},
        nonce=secrets.token_hex(12),
    )
