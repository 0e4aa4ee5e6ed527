"""The pupils' way in, and the projector's view. Neither ever shows the teacher's key."""

import asyncio
import hashlib
from contextlib import suppress

import msgspec
from fastapi import APIRouter, Request, Response

from app.classes import attendance, view
from app.classes.view import Door
from app.live import classes
from app.live.classes import ClassDecision
from app.live.table import Table
from app.live.watcher import Watcher
from app.rooms.refusals import RefusalError
from app.store.classes import key_behind
from app.web.guards import turns
from app.web.guards.forms import read_form
from app.web.guards.visitors import visitor_of
from app.web.rendering import classes as rendering
from app.web.rendering.answers import Answer, answer_to
from app.web.site import site_of

LONGEST_WAIT = 8.0

router = APIRouter(prefix="/k/{token}")


@router.api_route("", methods=["GET", "HEAD"])
async def page(request: Request, token: str) -> Response:
    """With `?more`, a tablet that has a pupil chooses another. A card's `?pupil=` offers one."""
    door = await _door(request, token)
    if door.table and not door.others:
        return site_of(request).pages.go_to(f"/r/{door.table}")
    return _show(request, token, door)


@router.post("/join")
async def join(request: Request, token: str) -> Response:
    (pupil,) = await read_form(request, "pupil")
    return await _change(request, token, lambda class_, tap: attendance.join(class_, tap, pupil))


@router.post("/leave")
async def leave(request: Request, token: str) -> Response:
    (pupil,) = await read_form(request, "pupil")
    return await _change(request, token, lambda class_, tap: attendance.leave(class_, tap, pupil))


@router.post("/poll")
async def poll(request: Request, token: str) -> Response:
    """Waits until the page would differ from the one whose tag is `seen`. 204 if it does not."""
    site, visitor = site_of(request), visitor_of(request)
    (seen,) = await read_form(request, "seen")
    with site.limits.socket(visitor, token):
        table = await classes.door(site.hall, token, visitor.device, fresh=False)
        with table.watched_by(Watcher(visitor.present_as)) as watcher, suppress(TimeoutError):
            await table.greet(watcher.device)
            turns.step_aside(request)
            async with asyncio.timeout(LONGEST_WAIT):
                while await watcher.news.wait() and not table.gone:
                    watcher.news.clear()
                    if _tag(door := _seen_from(request, table)) != seen:
                        return _show(request, token, door, template="classes/door.html")
    return Response(status_code=204)


@router.api_route("/tv", methods=["GET", "HEAD"])
async def projector(request: Request, token: str) -> Response:
    return await _project(request, token, "classes/projector.html")


@router.get("/tv/live")
async def projector_live(request: Request, token: str) -> Response:
    return await _project(request, token, "classes/projector_live.html")


async def _project(request: Request, token: str, template: str) -> Response:
    site = site_of(request)
    key = await key_behind(site.hall.database, token)
    watched = await classes.watch(site.hall, key, teacher=False)
    return site.pages.page(request, template, **rendering.context(request, *watched))


async def _door(request: Request, token: str) -> Door:
    hall, device = site_of(request).hall, visitor_of(request).device
    return _seen_from(request, await classes.door(hall, token, device, fresh=True))


def _seen_from(request: Request, table: Table) -> Door:
    asked, device = request.query_params, visitor_of(request).device
    choosing, card = "more" in asked, asked.get("pupil", "")
    return view.door(table.room, device, table.presence.devices, choosing=choosing, card=card)


def _tag(door: Door) -> str:
    return hashlib.sha256(msgspec.json.encode(door)).hexdigest()[:16]


def _show(
    request: Request,
    token: str,
    door: Door,
    answer: Answer | None = None,
    template: str = "classes/pupils.html",
) -> Response:
    site = site_of(request)
    here = f"{site.settings.prefix}/k/{token}"
    return site.pages.page(request, template, answer, door=door, seen=_tag(door), here=here)


async def _change(request: Request, token: str, decide: ClassDecision) -> Response:
    site, device = site_of(request), visitor_of(request).device
    key = await key_behind(site.hall.database, token)
    try:
        await classes.change(site.hall, key, device, decide, arriving=True)
    except RefusalError as refusal:
        return _show(request, token, await _door(request, token), answer_to(refusal))
    return site.pages.go_to(f"/k/{token}")
