"""The pupils' way in, and the projector's view. Neither ever shows the teacher's key."""

import hashlib
import time

import msgspec
from fastapi import Response

from app.classes import attendance, view
from app.classes.view import Door
from app.live.classes import LOOK_EVERY, ClassDecision, present_in
from app.rooms.refusals import RefusalError
from app.store.classes import by_entrance
from app.web.guards import concurrency
from app.web.rendering.errors import Problem, problem_for
from app.web.routing import Request, Router
from app.web.school.class_page import ClassPage

LONGEST_WAIT = 8.0

router = Router("/k/{token}")


@router.page("")
async def page(request: Request, token: str) -> Response:
    """With `?more`, a tablet that has a pupil chooses another. A card's `?pupil=` offers one."""
    door = await _door(request, token, time.monotonic())
    if door.table and not door.others:
        return request.go_to(f"/r/{door.table}")
    return _show(request, door)


@router.post("/join")
async def join(request: Request, token: str) -> Response:
    (pupil,) = await request.fields("pupil")
    return await _change(request, token, lambda roster, tap: attendance.join(roster, tap, pupil))


@router.post("/leave")
async def leave(request: Request, token: str) -> Response:
    (pupil,) = await request.fields("pupil")
    return await _change(request, token, lambda roster, tap: attendance.leave(roster, tap, pupil))


@router.post("/poll")
async def poll(request: Request, token: str) -> Response:
    """Waits until the page would differ from the one whose tag is `seen`. 204 if it does not."""
    began = time.monotonic()
    (seen,) = await request.fields("seen")
    with request.site.limits.socket(request.visitor, token):
        while (now := time.monotonic()) < began + LONGEST_WAIT:
            if _tag(await _door(request, token, now - LOOK_EVERY)) != seen:
                # A reading from before this request may be older than the page.
                door = await _door(request, token, began)
                if _tag(door) != seen:
                    return _show(request, door, template="school/door.html")
            concurrency.step_aside(request)
            await request.site.classes.wait_for_a_change(token, now)
    return Response(status_code=204)


@router.page("/tv")
async def projector(request: Request, token: str) -> Response:
    return await _project(request, token, "school/projector.html")


@router.get("/tv/live")
async def projector_live(request: Request, token: str) -> Response:
    return await _project(request, token, "school/projector_live.html")


async def _project(request: Request, token: str, template: str) -> Response:
    watched = await request.site.classes.watch(by_entrance(token), teacher=False)
    return ClassPage(request, *watched).show(template)


async def _door(request: Request, token: str, since: float) -> Door:
    """What this tablet shows, from a reading no older than `since` on the monotonic clock."""
    asked, device = request.query_params, request.visitor.device
    roster = await request.site.classes.at_the_entrance(token, device, since)
    choosing, card = "more" in asked, asked.get("pupil", "")
    return view.door(roster.class_, device, present_in(roster), choosing=choosing, card=card)


def _tag(door: Door) -> str:
    return hashlib.sha256(msgspec.json.encode(door)).hexdigest()[:16]


def _show(
    request: Request,
    door: Door,
    problem: Problem | None = None,
    template: str = "school/pupils.html",
) -> Response:
    here = request.href(f"/k/{request.path_params['token']}")
    return request.page(template, problem, door=door, seen=_tag(door), here=here)


async def _change(request: Request, token: str, decide: ClassDecision) -> Response:
    device = request.visitor.device
    try:
        await request.site.classes.change(by_entrance(token), device, decide, arriving=True)
    except RefusalError as refusal:
        door = await _door(request, token, time.monotonic())
        return _show(request, door, problem_for(refusal))
    return request.go_to(f"/k/{token}")
