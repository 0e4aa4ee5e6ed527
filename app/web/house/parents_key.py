"""The parents' key, and the devices that are a house's hosts."""

from fastapi import APIRouter, Request, Response

from app.houses import upkeep
from app.houses import view as house_view
from app.houses.house import House
from app.rooms.refusals import Reason, require
from app.web import addresses
from app.web.guards import forms, keys
from app.web.guards.visitors import visitor_of
from app.web.rendering import downloads
from app.web.rendering.errors import KEY_FILE, PROBLEMS, answer_to_an_action
from app.web.room.page import change, revive
from app.web.site import house_at, site_of

router = APIRouter(prefix="/r/{token}")


@router.api_route("/key", methods=["GET", "HEAD"])
async def page(request: Request, token: str) -> Response:
    """A device that is no host is told how to become one."""
    pages, visitor = site_of(request).pages, visitor_of(request)
    live, house = await house_at(request, token)
    if not live.room.is_hosted_by(visitor.device):
        return pages.room(request, live, "house/no_key.html", PROBLEMS[Reason.NEEDS_KEY])
    figures = pages.screens[visitor.language].figures(live.room.game)
    devices = house_view.host_devices(live.room, visitor.device, live.presence.devices, figures)
    key = _key_link(request, token, house)
    return pages.room(request, live, "house/key.html", key=key, devices=devices)


@router.post("/key")
async def act(request: Request, token: str) -> Response:
    """As the room's `act`, but it leads back to this page."""
    (action,) = await forms.read_form(request, "action")
    decide = forms.act(action, None)
    return await change(request, token, decide, then=f"/r/{token}/key", explain=answer_to_an_action)


@router.api_route("/key.txt", methods=["GET", "HEAD"])
async def file(request: Request, token: str) -> Response:
    live, house = await house_at(request, token)
    require(live.room.is_hosted_by(visitor_of(request).device), Reason.NEEDS_KEY)
    name = KEY_FILE._replace(detail=downloads.file_name(house.name))
    link = _key_link(request, token, house).link
    return downloads.text_file(f"{link}\n".encode(), site_of(request).pages.say(request, name))


@router.get("/key/{key}")
async def unlock(request: Request, token: str, key: str) -> Response:
    """A GET, as scanning the key has to be enough."""
    keys.require_a_cookie(request)
    await revive(request, token, lambda room, tap: upkeep.unlock(room, tap, key))
    return site_of(request).pages.go_to(f"/r/{token}")


def _key_link(request: Request, token: str, house: House) -> addresses.Invite:
    site, visitor = site_of(request), visitor_of(request)
    path = f"{site.settings.prefix}/r/{token}/key/{house.key}"
    return site.pages.screens[visitor.language].invite(visitor, path)
