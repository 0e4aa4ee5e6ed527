"""The secret page of whoever runs the server. Only its key unlocks it, also from loopback."""

import asyncio
import secrets
from typing import Any

from fastapi import Depends, HTTPException, Response
from starlette.background import BackgroundTask

from app.houses import upkeep
from app.houses.house import house_of
from app.rooms.people import Device
from app.rooms.refusals import Reason, require
from app.store import asks, classes, daily_backups, houses
from app.store.house_search import plain, search
from app.store.rooms import Stored
from app.web import addresses
from app.web.guards import keys
from app.web.rendering.errors import Problem
from app.web.room.page import revive
from app.web.routing import Request, Router

_LONGEST_SEARCH = 80
_CLASSES_SHOWN = 60
_HOUSES_OF_A_FAMILY = 6
"""A server with more is not one family's, and its page opens on none of them."""
_KEYLESS = "here"
"""What stands for the key in an unlocked browser's addresses."""


async def require_owner(request: Request, key: str) -> None:
    """Refuses a request unless it has the key, or its browser was unlocked with the key."""
    database, device = request.site.database, request.visitor.device
    if key == _KEYLESS:
        require(await houses.recall(database, _unlocked(device)), Reason.LOCKED)
        return
    right = await houses.recall(database, "owner_key")
    if not (right and secrets.compare_digest(key.encode(), right.encode())):
        raise HTTPException(404)

    async def unlock() -> str:
        await houses.note(database, _unlocked(device), "yes")
        return _KEYLESS

    await keys.open_with(request, key, unlock)


OWNER_ONLY = [Depends(require_owner)]
router = Router("/owner/{key}", dependencies=OWNER_ONLY)


@router.page("")
async def page(request: Request) -> Response:
    return await owners_page(request)


@router.get("/phones")
async def phones_alone(request: Request) -> Response:
    return request.page("owner/phones.html", here=here(request), **await _phones(request))


@router.get("/asks")
async def asks_alone(request: Request) -> Response:
    return request.page("owner/asks.html", here=here(request), **await _asks(request))


@router.get("/houses")
async def houses_alone(request: Request) -> Response:
    return request.page("owner/houses.html", here=here(request), **await _houses(request))


@router.post("/host")
async def host(request: Request) -> Response:
    (token,) = await request.fields("token")
    live = await revive(request, token, upkeep.take_charge)
    await live.greet(request.visitor.device)
    return request.go_to(f"/r/{token}")


@router.post("/lock")
async def lock(request: Request) -> Response:
    await houses.note(request.site.database, _unlocked(request.visitor.device), "")
    return request.go_to("/")


@router.post("/stop")
async def stop(request: Request) -> Response:
    response = request.page("owner/stopped.html")
    response.background = BackgroundTask(request.site.stop)
    return response


async def owners_page(request: Request, problem: Problem | None = None) -> Response:
    return request.page(
        "owner/page.html",
        problem,
        here=here(request),
        daily=request.site.daily_backups,
        backups_kept=daily_backups.KEPT,
        brought=request.number("brought"),
        had=request.number("had"),
        classes_brought=request.number("classes"),
        classes_had=request.number("classes_had"),
        public=bool(request.site.settings.public_url),
        **await _asks(request),
        **await _classes(request),
        **await _houses(request),
        **await _phones(request),
    )


def _unlocked(device: Device) -> str:
    return f"owner {device}"


async def _classes(request: Request) -> dict[str, Any]:
    words = plain(request.query_params.get("q", "")[:_LONGEST_SEARCH]).split()
    found = [
        each
        for each in await classes.listed(request.site.database)
        if all(word in plain(each.class_.name) for word in words)
    ]
    shown = [
        {
            "name": each.class_.name,
            "pupils": len(each.class_.pupils),
            "touched_at": each.touched_at,
            "href": request.href(f"/c/{each.key}"),
            "link": request.invite(f"/c/{each.key}").link,
        }
        for each in found[:_CLASSES_SHOWN]
    ]
    return {"classes": shown, "classes_found": len(found)}


async def _houses(request: Request) -> dict[str, Any]:
    sought = request.query_params.get("q", "")[:_LONGEST_SEARCH].strip()
    found = await search(request.site.database, sought, request.number("page") or 1)
    listed = []
    for stored, touched_at in found.houses:
        summary = request.screens.summary(stored, request.visitor)
        # Drawing the codes is most of the page, and games move on between two of them.
        listed.append(summary | {"touched_at": touched_at, "qr": summary["invite"].qr})
        await asyncio.sleep(0)
    return {"houses": listed, "found": found, "sought": sought}


async def _phones(request: Request) -> dict[str, Any]:
    """The big code leads to the house that the query names, or else to the family's foremost."""
    found = [] if request.site.settings.public_url else await _foremost(request)
    family = found if len(found) <= _HOUSES_OF_A_FAMILY else []
    chosen = request.number("house")
    home = next((each for each in family if chosen in (None, each.id)), None)
    path = f"/r/{home.token}" if home else "/"
    return {
        "home": home and _summary(request, home),
        "chosen": home.id if home else chosen,
        "choices": [_summary(request, each) for each in sorted(family, key=lambda each: each.id)],
        "invite": request.invite(path),
        "address": request.invite("/").link,
        "parents_key": home and request.invite(f"{path}/key/{house_of(home.room).key}"),
        "on_loopback": addresses.listens_on_loopback(),
        "got_through": await request.site.phone_check.has_seen_a_phone(),
    }


async def _asks(request: Request) -> dict[str, Any]:
    waiting = [ask for ask in await asks.current(request.site.database) if not ask.given]
    found = await _foremost(request) if waiting else []
    offered = sorted(found[:_HOUSES_OF_A_FAMILY], key=lambda each: each.id)
    return {
        "asks": waiting,
        "homes": [_summary(request, each) for each in offered],
        "more_homes": len(found) > len(offered),
    }


async def _foremost(request: Request) -> list[Stored]:
    return await houses.foremost(request.site.database, _HOUSES_OF_A_FAMILY + 1)


def _summary(request: Request, stored: Stored) -> dict[str, Any]:
    return request.screens.summary(stored, request.visitor) | {"id": stored.id}


def here(request: Request) -> str:
    return request.href(f"/owner/{request.path_params['key']}")
