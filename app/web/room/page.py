"""A room's page, and its forms."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from app.houses.house import House
from app.live.room import LiveRoom
from app.live.room_copy import Decision
from app.rooms import arrivals, commands, reactions, seating
from app.rooms.changes import Change, Tap
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room
from app.web.guards import forms
from app.web.guards.visitors import visitor_of
from app.web.rendering.errors import PROBLEMS, Problem, answer_to_an_action, problem_for
from app.web.room import reacting
from app.web.site import room_at, site_of

router = APIRouter(prefix="/r/{token}")


@router.api_route("", methods=["GET", "HEAD"])
@router.api_route("/tv", methods=["GET", "HEAD"])
async def page(request: Request, token: str) -> Response:
    site = site_of(request)
    live = await room_at(request, token, even_deleted=True)
    if live.room.deleted:
        return site.pages.room(request, live, "house/deleted.html", PROBLEMS[Reason.DELETED])
    art_apart = isinstance(live.room.kind, House) and "whole" not in request.query_params
    return site.pages.room(request, live, art_apart=art_apart)


@router.get("/stage")
async def stage(request: Request, token: str) -> Response:
    return await show(request, token, "room/stage.html")


@router.get("/menu")
async def menu(request: Request, token: str) -> Response:
    live = await room_at(request, token)
    return site_of(request).pages.room(request, live, f"{live.room.kind.templates}/menu.html")


@router.post("/join")
async def join(request: Request, token: str) -> Response:
    name, colour = await forms.read_form(request, "name", "colour")
    return await change(
        request, token, lambda room, tap: arrivals.join(room, tap, name, colour), name
    )


@router.post("/name")
async def rename(request: Request, token: str) -> Response:
    name, colour, number = await forms.read_form(request, "name", "colour", "player")

    def decide(room: Room, tap: Tap) -> Change:
        player = (
            seating.numbered(room, commands.typed(number, int))
            if number
            else seating.seated(room, colour)
        )
        return Change(seating.rename(room, tap.device, player, name))

    return await change(request, token, decide)


@router.post("/act")
async def act(request: Request, token: str) -> Response:
    action, aid, version = await forms.read_form(request, "action", "aid", "version")
    if reactions.is_asked_for(action):
        return await _react(request, token, action)
    decide = forms.act(action or aid, version, visitor_of(request).utc_offset)
    return await change(request, token, decide, explain=answer_to_an_action)


async def _react(request: Request, token: str, action: str) -> Response:
    site = site_of(request)
    live = await room_at(request, token)
    try:
        reacting.react(request, live, action)
    except RefusalError as refusal:
        return site.pages.room(request, live, problem=problem_for(refusal))
    return site.pages.go_to(f"/r/{token}")


async def show(request: Request, token: str, template: str) -> Response:
    site = site_of(request)
    return site.pages.room(request, await room_at(request, token), template)


async def change(
    request: Request,
    token: str,
    decide: Decision,
    typed: str = "",
    then: str = "",
    explain: Callable[[RefusalError], Problem] = problem_for,
) -> Response:
    """Back to the room; after a refusal, the room as it stands, with the reason."""
    site, device = site_of(request), visitor_of(request).device
    live = await room_at(request, token, fresh=False)
    try:
        await live.apply(device, decide)
    except RefusalError as refusal:
        if not live.is_open_to(device):
            raise
        return site.pages.room(request, live, problem=explain(refusal), typed=typed)
    await live.greet(device)
    return site.pages.go_to(then or f"/r/{token}")


async def revive(request: Request, token: str, decide: Callable[[Room, Tap], Room]) -> LiveRoom:
    """The only way to change a house that is deleted."""
    device = visitor_of(request).device
    live = await room_at(request, token, even_deleted=True)
    await live.apply(device, lambda room, tap: Change(decide(room, tap)), even_deleted=True)
    return live
