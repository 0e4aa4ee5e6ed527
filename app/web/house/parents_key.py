"""The parents' key, and the devices that are a house's hosts."""

from fastapi import Response

from app.houses import upkeep
from app.houses import view as house_view
from app.rooms.refusals import Reason, require
from app.web.guards import forms, keys
from app.web.rendering import downloads
from app.web.rendering.errors import KEY_FILE, PROBLEMS, answer_to_an_action
from app.web.room.page import change, revive
from app.web.routing import Request, Router

router = Router("/r/{token}")


@router.page("/key")
async def page(request: Request, token: str) -> Response:
    """A device that is no host is told how to become one."""
    live, house = await request.house()
    if not request.is_from_a_host(live):
        return request.room_page(live, "house/no_key.html", PROBLEMS[Reason.NEEDS_KEY])
    figures = request.screens.figures(live.room.game)
    devices = house_view.host_devices(
        live.room, request.visitor.device, live.presence.devices, figures
    )
    key = request.invite_to_keep(f"/r/{token}/key/{house.key}")
    return request.room_page(live, "house/key.html", key=key, devices=devices)


@router.post("/key")
async def act(request: Request, token: str) -> Response:
    """As the room's `act`, but it leads back to this page."""
    (action,) = await request.fields("action")
    decide = forms.act(action, None)
    return await change(request, decide, then=f"/r/{token}/key", explain=answer_to_an_action)


@router.page("/key.txt")
async def file(request: Request, token: str) -> Response:
    live, house = await request.house()
    require(request.is_from_a_host(live), Reason.NEEDS_KEY)
    key = request.invite_to_keep(f"/r/{token}/key/{house.key}")
    return downloads.file(key.as_a_file, request.file_name(house.name, KEY_FILE), "txt")


@router.get("/key/{key}")
async def unlock(request: Request, token: str, key: str) -> Response:
    """A GET, as scanning the key has to be enough."""
    keys.require_a_cookie(request)
    await revive(request, token, lambda room, tap: upkeep.unlock(room, tap, key))
    return request.go_to(f"/r/{token}")
