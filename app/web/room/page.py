"""A room's page, and its forms."""

from collections.abc import Callable

from fastapi import Response

from app.houses.house import House
from app.live.room import LiveRoom
from app.live.room_copy import Decision
from app.rooms import arrivals, commands, reactions, seating
from app.rooms.changes import Change, Tap
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room
from app.web.guards import forms, once
from app.web.rendering.errors import PROBLEMS, Problem, answer_to_an_action, problem_for
from app.web.room import reacting
from app.web.routing import Request, Router
from app.web.site import room_at

router = Router("/r/{token}")


@router.page("")
@router.page("/tv")
async def page(request: Request) -> Response:
    live = await request.room(even_deleted=True)
    if live.room.deleted:
        return request.room_page(live, "house/deleted.html", PROBLEMS[Reason.DELETED])
    art_apart = isinstance(live.room.kind, House) and "whole" not in request.query_params
    return request.room_page(live, art_apart=art_apart)


@router.get("/stage")
async def stage(request: Request) -> Response:
    return request.room_page(await request.room(), "room/stage.html")


@router.get("/menu")
async def menu(request: Request) -> Response:
    live = await request.room()
    return request.room_page(live, f"{live.room.kind.templates}/menu.html")


@router.post("/join")
async def join(request: Request) -> Response:
    name, colour, or_next = await request.fields("name", "colour", "next")
    return await change(
        request,
        lambda room, tap: arrivals.join(room, tap, name, colour, or_next=bool(or_next)),
        name,
    )


@router.post("/name")
async def rename(request: Request) -> Response:
    name, colour, number = await request.fields("name", "colour", "player")

    def decide(room: Room, tap: Tap) -> Change:
        player = (
            seating.numbered(room, commands.typed(number, int))
            if number
            else seating.seated(room, colour)
        )
        return Change(seating.rename(room, tap.device, player, name))

    return await change(request, decide)


@router.post("/act")
async def act(request: Request, token: str) -> Response:
    action, aid, version, nonce, again = await request.fields(
        "action", "aid", "version", "nonce", "again"
    )
    if reactions.is_asked_for(action):
        return await _react(request, token, action)
    decide = forms.act(action or aid, version, request.visitor.utc_offset)
    if again:
        decide = once.unless_overtaken(decide, version)
    return await change(request, once.tap(decide, nonce, version), explain=answer_to_an_action)


async def _react(request: Request, token: str, action: str) -> Response:
    live = await request.room()
    try:
        reacting.react(request, live, action)
    except RefusalError as refusal:
        return request.room_page(live, problem=problem_for(refusal))
    return request.go_to(f"/r/{token}")


async def change(
    request: Request,
    decide: Decision,
    typed: str = "",
    then: str = "",
    explain: Callable[[RefusalError], Problem] = problem_for,
) -> Response:
    """Applies the decision and redirects to the room. A refusal shows the room with the reason."""
    device = request.visitor.device
    live = await request.room(fresh=False)
    try:
        await live.apply(device, decide)
    except RefusalError as refusal:
        if not live.is_open_to(device):
            raise
        return request.room_page(live, problem=explain(refusal), typed=typed)
    await live.greet(device)
    return request.go_to(then or f"/r/{request.path_params['token']}")


async def revive(request: Request, token: str, decide: Callable[[Room, Tap], Room]) -> LiveRoom:
    """The only way to change a house that is deleted."""
    device = request.visitor.device
    live = await room_at(request, token, even_deleted=True)
    await live.apply(device, lambda room, tap: Change(decide(room, tap)), even_deleted=True)
    return live
